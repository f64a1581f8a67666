"""Pick an order and return to the dock. It saves warehouse.png in the current folder."""

import numpy as np

import mazeway as mw

DOCK = (20, 1)

racks = np.zeros((21, 41), bool)
racks[2:18, 3:39] = np.arange(36) % 4 < 2
racks[9:11] = False  # a cross aisle
floor = mw.Grid(walls=racks, moves=8)

# A picker cannot stand in a rack, so each item is taken from the nearest open cell.
items = [(3, 4), (15, 35), (4, 20), (16, 7), (7, 32), (12, 19), (13, 28), (5, 11)]
stops = [floor.nearest_open(item) for item in items]

as_listed = mw.tour(floor, DOCK, stops, goal=DOCK, in_order=True)
best = mw.tour(floor, DOCK, stops, goal=DOCK)
print(f"As listed: {as_listed.cost:.0f} cells")
print(f"In the order {best.order}: {best.cost:.0f} cells")
mw.save(best, "warehouse.png", waypoints=mw.smooth(floor, best))
