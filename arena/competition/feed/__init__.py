"""The live feed, which tells viewers what is in play on a running ladder.

Start with `publisher.py`, which writes the feed. The dashboard and the server read it from `unix_socket.py`'s address.
"""
