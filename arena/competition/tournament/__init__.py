"""A tournament: a ladder folder whose pairings follow a plan."""
