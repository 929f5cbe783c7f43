"""Making a character by a game's steps: what is left to do, and doing it by chance."""

from pyrules.creation.at_random import random_character
from pyrules.creation.progress import summary
from pyrules.sheet.tasks.findings import Finding

__all__ = ["Finding", "random_character", "summary"]
