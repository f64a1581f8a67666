"""The searches that can be asked for by name."""
