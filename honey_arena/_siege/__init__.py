"""The kit for Munchkin Panic. Start with `request.py`, which has what a bot is asked."""
