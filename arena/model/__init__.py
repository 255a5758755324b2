"""The plain values that the rest passes around."""
