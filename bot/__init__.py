"""Guts Dealer: a Discord bot that deals the poker game Guts."""
