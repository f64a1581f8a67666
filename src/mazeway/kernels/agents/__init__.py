"""Loops that plan for many agents at once. `mazeway.agents` runs them."""
