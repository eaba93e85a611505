"""PATIENCE: card games in the manner of the 1994 DOS program."""

__all__ = ["__version__"]

__version__ = "1.3.0"
