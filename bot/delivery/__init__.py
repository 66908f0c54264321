"""Gets messages to Discord: tokens, DMs, pacing and retries."""
