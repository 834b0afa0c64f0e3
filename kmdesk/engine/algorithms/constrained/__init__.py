"""Clusters of limited size, and centres that stay where they are, for any kind of centre."""
