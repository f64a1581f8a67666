"""Find the quickest walk past a ridge. It saves hike.png in the current folder."""

import numpy as np

import mazeway as mw

CELL = 30  # metres
HUT, LAKE = (50, 2), (45, 117)

north, east = np.indices((100, 120)) * CELL
heights = 250 * np.exp(-(((north - 1200) / 900) ** 2) - ((east - 1800) / 500) ** 2)


def minutes(here, there, length):
    """Naismith's rule: 12 minutes a kilometre, and 10 more for each 100 metres of climb."""
    return 0.012 * length + 0.1 * np.maximum(there - here, 0)


flat = mw.Grid(walls=np.zeros(heights.shape), moves=8, spacing=CELL)
hills = flat.with_rule(heights, minutes)
gentle = hills.with_rule(heights, lambda here, there, length: abs(there - here) < 0.03 * length)

for title, grid in {"The quickest walk": hills, "With no slope over 3%": gentle}.items():
    route = mw.solve(grid, HUT, LAKE)
    print(f"{title}: {route.cost:.0f} minutes, up to {heights[*route.path.T].max():.0f} m")

walking_time = mw.distances(hills, HUT)
print(f"Within half an hour of the hut: {(walking_time <= 30).sum() * CELL**2 / 1e6:.1f} sq km")
mw.save_field(hills, walking_time, "hike.png")
