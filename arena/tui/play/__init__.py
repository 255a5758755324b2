"""The screens of a person who plays. Start with `game.py`, which shows one game and takes the person's choices."""
