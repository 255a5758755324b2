"""The bundled `expert` for Proper Honey, and the judge that reviews matches with it.

Start with `bot.py`. It asks `network.py` for a first opinion, from the numbers that `features.py` makes of a position,
and improves on it with `look_ahead.py`. The package `training` makes the network's weights.
"""
