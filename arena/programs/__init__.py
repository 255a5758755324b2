"""From what a user calls a bot to a command that runs it."""
