"""The rules of Proper Honey. Start with `position.py`, which has the data, and then `rounds.py`, which moves it."""
