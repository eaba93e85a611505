"""Search with all cards in sight: a game's model, one best-first search, and the solver that uses them."""
