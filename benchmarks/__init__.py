"""Measures speed, memory and the quality of the ratings. `docs/benchmarks.md` has the figures.

Run one with `python -m benchmarks.NAME`. Start with `speed.py` for those that time real commands, which need Linux, and
with `simulation.py` for those that simulate ladders, which run anywhere.
"""
