"""Builds the game, or any program for the card, as a static web site. It needs the extra `web`."""
