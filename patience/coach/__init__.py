"""Advice, its reasons and the review of a game, all made from what the player can see."""
