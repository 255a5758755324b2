"""The `arena` command: a thin file for each subcommand."""
