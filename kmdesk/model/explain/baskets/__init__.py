"""Apriori on baskets: how a table holds them, the search, and its working."""
