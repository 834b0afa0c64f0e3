"""The pane beside the canvas: what to run, and the result in brief."""
