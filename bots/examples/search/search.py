"""Information-set Monte Carlo search, on the public kit alone. Each game has a file of its own."""

import search_honey
import search_siege

from honey_arena.games import run

run(honey=search_honey.choose, siege=search_siege.choose)
