class Refusal(Exception):
    """Something a person asked for cannot be done. The message is a sentence written for them."""
