"""The client side of `arena serve`. It needs no extra."""
