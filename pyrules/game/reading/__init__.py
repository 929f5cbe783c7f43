"""A game's text, in TOML and CSV → plain data."""
