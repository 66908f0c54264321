"""The parts of a game's rules text, each written from the values in force."""
