"""Plays one match: it asks the seats, keeps their clocks, and runs the bots' processes.

Start with `match.py`, whose loop knows a seat only through `seat.py`. A bot fills a seat through `bot_seat.py`, which
rests on `conversation.py`, for requests and replies. The process itself comes from `arena.system`.
"""
