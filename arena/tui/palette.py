"""Colours by meaning, for dark and light themes alike. Nothing is told by colour alone."""

from textual.theme import Theme

GOLD, BLUE, VIOLET, GREEN, RED, MUTED = "$gold", "$blue", "$violet", "$green", "$red", "$muted"

_NAMES = ("gold", "blue", "violet", "green", "red", "muted")
ON_DARK = dict(zip(_NAMES, ("#f5b942", "#6cb6ff", "#d2a8ff", "#7ed491", "#ff7b72", "#9c9280"), strict=True))
ON_LIGHT = dict(zip(_NAMES, ("#9a6200", "#0b5cad", "#7b3fc4", "#1a7436", "#c2261c", "#756c5c"), strict=True))

THEMES = (
    Theme(
        "arena-dark", ON_DARK["gold"], foreground="#ece4d4", background="#17140f", surface="#221d15", panel="#2b251a"
    ),
    Theme(
        "arena-light",
        ON_LIGHT["gold"],
        foreground="#2b251a",
        background="#fdf9f0",
        surface="#f5eedd",
        panel="#ebe1c8",
        dark=False,
    ),
)
