"""What can stand in for the canvas: other ways to look at the same rows and clusters."""
