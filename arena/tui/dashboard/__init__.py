"""The dashboard of a ladder. It only looks on: the referee is another process, and never waits for it."""
