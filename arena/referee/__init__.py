"""One match: its clocks, its seats and the bot processes in them."""
