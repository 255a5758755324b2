"""Tools for the author of a bot."""
