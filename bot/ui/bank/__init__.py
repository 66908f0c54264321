"""The screens of the bank: wallets, standings, stats, accounts and administration."""
