"""Cluster over a range of k, and suggest one."""
