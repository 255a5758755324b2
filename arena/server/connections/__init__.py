"""Carries HTTP/1.1 requests and WebSockets between the network and the web application.

The h11 and wsproto libraries parse and write the two protocols. This package joins them to sockets, and sees to it that
one connection's troubles stay its own:

- An error ends only the connection in which it happened.
- A peer that does not read, or does not finish its request's head, is dropped.
- A WebSocket message that is too large ends its connection, and no more of it is kept.
- An offer to switch to HTTP/2 is ignored, so there is one protocol to guard. Java's own client always makes one.

Hypercorn, which comes with Quart, has no setting for the first, the third and the last, nor for a peer that does not
read. Start with `listening.py`, which accepts connections and hands each to `requests.py`.
"""
