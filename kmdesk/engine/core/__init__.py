"""What runs are made of. Needs no numba."""
