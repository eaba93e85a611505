"""The tables, which are the screens with cards on them, and their parts."""
