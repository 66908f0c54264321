"""The `guts` command, and what a running process needs around the bot."""
