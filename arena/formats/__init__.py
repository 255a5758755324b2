"""The formats that users keep or that other programs read: replays, result lines and the API's documents.

These are promises, so each spells out its keys apart from the code's field names. Start with `replay.py`. `verify.py`
checks that a replay is true.
"""
