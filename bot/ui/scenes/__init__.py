"""The public message of each phase of a table. `bot.ui.public` picks among them."""
