"""Settings, games and results, kept in one SQLite database in the data folder."""
