"""Working out a character's values, and explaining them."""
