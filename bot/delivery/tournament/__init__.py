"""Gets a tournament to Discord: its messages in the channel, and a thread for each table."""
