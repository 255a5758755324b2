"""Matches on other machines, through Dask. Needs the `cluster` extra."""
