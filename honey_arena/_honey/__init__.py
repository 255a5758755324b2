"""The kit for Proper Honey. Start with `request.py`, which has what a bot is asked."""
