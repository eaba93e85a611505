"""Work that is done in slices, between the frames."""

from collections.abc import Generator
from typing import TypeVar

Product = TypeVar("Product")
Task = Generator[float, None, Product]  # each slice yields the progress, from 0 to 1
