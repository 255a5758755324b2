"""Munchkin Panic's `expert`, and the judge of its reviews. Start with `policy`, and then `valuation`."""
