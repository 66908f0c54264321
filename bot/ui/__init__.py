"""What a person reads: pure functions from a view to text, buttons and pictures."""
