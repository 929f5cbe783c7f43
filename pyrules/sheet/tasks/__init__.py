"""The tasks of creation (ask, assign, pick and spend): how each stands, and doing it by chance."""
