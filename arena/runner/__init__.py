"""Many matches, in this process or in several."""
