"""The `arena` command. Each module reads one subcommand's arguments, calls the floors below, and prints.

Start with `main.py`, and then any subcommand, such as `match.py`. A subcommand imports its work inside its function, so
that `arena --help` answers at once.
"""
