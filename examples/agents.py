"""Forty robots swap sides of a warehouse, through aisles that are one robot wide.

Routes that are planned one by one run into each other. `solve_agents` plans them together.
"""

from collections import Counter

import numpy as np

import mazeway as mw

shelves = np.zeros((11, 27), bool)
shelves[1::2, 4:13] = shelves[1::2, 14:23] = True
warehouse = mw.Grid(walls=shelves)

west = [(row, col) for row in range(10) for col in (0, 1)]
east = [(10 - row, 26 - col) for row, col in west]
starts, goals = west + east, east + west

alone = mw.solve_many(warehouse, starts, goals)
visits = Counter(visit for route in alone for visit in enumerate(route.cells))
print(f"Planned alone, robots share a cell {sum(n > 1 for n in visits.values())} times")

plan = mw.solve_agents(warehouse, starts, goals, seconds=0.3)
print(f"Planned together, all {len(plan.paths)} arrive within {plan.makespan} steps")
print(f"They take {plan.sum_of_costs} steps in all; with the floor empty, {plan.lower_bound}")

mw.save(plan, "warehouse.gif")
mw.save(plan, "warehouse.html")
