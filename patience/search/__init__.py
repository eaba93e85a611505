"""The search with full sight, the coach, its reasons and the review, for any game."""
