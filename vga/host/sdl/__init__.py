"""Everything that touches pygame. Only `settings` may be imported before a window is wanted."""
