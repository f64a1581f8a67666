"""A grid in memory, and the one model of movement on it."""
