"""Names the colours, with a value for dark themes and one for light ones. Nothing is told by colour alone."""

from textual.theme import Theme

# Each is a variable of Textual's, which takes its value from `ON_DARK` or `ON_LIGHT`.
GOLD = "$gold"
BLUE = "$blue"
VIOLET = "$violet"
GREEN = "$green"
RED = "$red"
MUTED = "$muted"

ON_DARK = {
    "gold": "#f5b942",
    "blue": "#6cb6ff",
    "violet": "#d2a8ff",
    "green": "#7ed491",
    "red": "#ff7b72",
    "muted": "#9c9280",
}
ON_LIGHT = {
    "gold": "#9a6200",
    "blue": "#0b5cad",
    "violet": "#7b3fc4",
    "green": "#1a7436",
    "red": "#c2261c",
    "muted": "#756c5c",
}

_DARK_THEME = Theme(
    "arena-dark",
    primary=ON_DARK["gold"],
    foreground="#ece4d4",
    background="#17140f",
    surface="#221d15",
    panel="#2b251a",
)
_LIGHT_THEME = Theme(
    "arena-light",
    primary=ON_LIGHT["gold"],
    foreground="#2b251a",
    background="#fdf9f0",
    surface="#f5eedd",
    panel="#ebe1c8",
    dark=False,
)
# The first is the default.
THEMES = (_DARK_THEME, _LIGHT_THEME)
