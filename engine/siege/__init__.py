"""Munchkin Panic."""
