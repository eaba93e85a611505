"""Settings, games and results, kept in one SQLite database in the data folder.

`schema` defines the tables, and `rows` says what a row of each one means. High scores, totals and streaks
are queries over `games`. A game gets a random key when it is dealt, and keeps its one row. Each move, undo
or redo raises the row's `revision`, by which another copy of the program sees that it is outdated.

Apart from the cached totals, no row is ever deleted, and all are written by `schema.merge_rows`. So a move,
a retry, a merge, a migration and a repair differ only in where their rows come from.

The backup is renewed at each exit, and at the start if the database is under 3 MB.

To add a version:

1. Write the present tables into `migrations.DEFINITIONS`, with a `Converter` for their rows.
2. Change `rows` and `schema`, and raise `schema.VERSION`.
3. Open the newest sample in tests/patience/storage/samples, store an example of what is new, and commit it
   under the new number. Never renew an older sample.
"""
