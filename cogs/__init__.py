"""Slash commands and the click router: parse, call one thing, answer."""
