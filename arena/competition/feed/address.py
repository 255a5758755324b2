"""Where the feed is found."""

# The stem of its file in a ladder's folder. `arena.system.local_sockets` adds the ending for this system.
FEED = "feed"
