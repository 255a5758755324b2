"""All that ratings need to know about a match."""

# Each seat's bot and rank, in seat order. A lower rank is better, and equal ranks tie.
Finish = tuple[tuple[str, int], ...]
