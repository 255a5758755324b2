"""A value on a socket between two of our own processes. Apart from `channel`, so that a screen need not load trio."""

import pickle


def framed(value: object) -> bytes:
    """Four bytes of length, then a pickle."""
    data = pickle.dumps(value)
    return len(data).to_bytes(4, "big") + data
