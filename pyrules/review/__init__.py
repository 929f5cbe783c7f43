"""Finding the mistakes of a game that loads, by trying it on characters."""
