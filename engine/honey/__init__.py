"""Proper Honey."""
