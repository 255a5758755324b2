"""The public Python surface: the names in the `__all__` of the modules `honey`, `siege`, `games` and `rl`.

`docs/python.md` describes them. Every other package of this project is internal, and may change.
"""
