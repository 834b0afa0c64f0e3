"""Works out what a grid of text means: where the table is, and what its columns hold."""
