"""A finish is all that ratings need to know about a match."""

# It has each seat's bot and rank, in seat order, as in (("greedy", 2), ("reader", 1)). A lower rank is better, and
# equal ranks tie. The pairs are plain tuples, which are quickest to make, since a file may hold millions.
Finish = tuple[tuple[str, int], ...]
