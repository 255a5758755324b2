"""Munchkin Panic on screen. Start with `look.py`, which puts the other modules together."""
