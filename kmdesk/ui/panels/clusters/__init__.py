"""The Clusters panel: who is in each cluster, and what it is called."""
