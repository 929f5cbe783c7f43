"""The rules that a printed sheet needs beside its numbers, since nothing on paper can be tapped."""

from pyrules.view.printout.passages import Passage, printout

__all__ = ["Passage", "printout"]
