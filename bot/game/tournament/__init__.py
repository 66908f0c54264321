"""Tournaments: a value that draws seats, ranks and pays, and how its tables differ from others."""
