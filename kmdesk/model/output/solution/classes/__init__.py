"""The arithmetic of a tree, a vote and a silhouette, as blocks for a panel or a solution."""
