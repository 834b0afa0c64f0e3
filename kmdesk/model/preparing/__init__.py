"""A table that steps have made of a source: editing it, and making it again of another."""
