"""How each game looks and reads on screen. Start with `look.py`, which has the classes that every game fills in."""
