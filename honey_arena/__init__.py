"""The public Python surface: the names in the `__all__` of `honey_arena.honey` and `honey_arena.rl`.

`docs/python.md` describes them. Every other package of this project is internal, and may change.
"""
