"""The choices that wait on a character: finding them, their options, and settling them."""
