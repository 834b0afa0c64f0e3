"""The Explain panel: a decision tree and association rules, for the clusters or any category."""
