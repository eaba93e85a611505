"""The game's pictures, which are kept as editable text grids, and its sounds."""
