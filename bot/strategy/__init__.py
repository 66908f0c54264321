"""Odds, computer players and the coach. They see what a seat sees."""
