"""The client side of `arena serve`, for entrants, guests and the dashboard. It needs no extra.

Start with `client.py`, which makes every HTTP request. `guest.py` holds a seat at a table over a WebSocket.
"""
