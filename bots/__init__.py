"""The bundled bots and the starter kits. They are programs like anyone else's, found by path and never imported.

Start with `examples/random/random_bot.py`, which is a whole bot in a dozen lines.
"""
