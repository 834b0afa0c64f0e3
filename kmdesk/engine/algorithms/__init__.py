"""The clustering algorithms, and what runs any of them."""
