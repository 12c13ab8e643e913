"""Build a contraction hierarchy, and search it."""
