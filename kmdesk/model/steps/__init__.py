"""The arithmetic of each step, as the Steps panel and the worked solution show it."""
