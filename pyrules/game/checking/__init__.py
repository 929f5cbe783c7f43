"""A game's plain data → checked definitions, or a list of its problems."""
