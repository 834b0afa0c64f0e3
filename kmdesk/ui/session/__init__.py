"""What every part of the window shares. It has no widgets."""
