"""Tunes the weights of Munchkin Panic's `expert`, and fits the chances that its judge gives. Start with `__main__`."""
