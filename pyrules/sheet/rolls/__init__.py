"""Making rolls and moves, and finding their odds."""
