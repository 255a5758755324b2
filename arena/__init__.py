"""All that touches the world: processes, files, sockets and the terminal.

The packages here stand on floors, and each imports only from those below its own. From the bottom up they are `base`,
`system`, `model`, `sandbox` and `formats`, `programs`, `referee` and `reports`, `runner`, `cluster`, `workshop`,
`competition`, `client`, `web` and `human`, `tui` and `server`, and `cli`.

Start with `model/match.py`, and then `referee/match.py`.

"""
