"""The History panel: every run, to name, pin, compare or restore."""
