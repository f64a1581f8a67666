"""Ways to show a grid, route or trace. Views draw results and never search."""
