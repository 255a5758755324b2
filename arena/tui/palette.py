"""Colours by meaning. Nothing is told by colour alone."""

from textual.theme import Theme

GOLD = "#f5b942"
BLUE = "#6cb6ff"
VIOLET = "#d2a8ff"
GREEN = "#7ed491"
RED = "#ff7b72"
MUTED = "#948a78"

THEME = Theme(
    name="arena",
    primary=GOLD,
    accent=GOLD,
    secondary=BLUE,
    foreground="#ece4d4",
    background="#17140f",
    surface="#17140f",
    panel="#2b251a",
    dark=True,
)
