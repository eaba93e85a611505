"""Golf, as an example of a game that a package adds to patience-dos."""
