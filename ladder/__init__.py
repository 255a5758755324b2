"""Results in, standings and pairings out. Knows no game and no process."""
