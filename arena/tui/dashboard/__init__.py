"""The dashboard of a ladder. It only looks on: the referee is another process, and never waits for it.

Start with `screen.py`, which holds the tabs. A `Source` fetches the facts, `LadderState` keeps them, and each tab is a
`Pane` that draws them.
"""
