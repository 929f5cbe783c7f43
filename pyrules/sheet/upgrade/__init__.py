"""Bringing a character to another version of its game, or to other house rules."""
