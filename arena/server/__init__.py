"""`arena serve`: a ladder over HTTP and WebSocket. Needs the `server` extra."""
