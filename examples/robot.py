"""Plan for a round robot on an occupancy map, in metres. It saves robot.png in the current folder.

With a map from ROS's map_saver, begin instead with office = mw.load("office.yaml", moves=8).
"""

import numpy as np

import mazeway as mw

ROBOT_RADIUS = 0.2
DOCK, DESK = (0.0, 2.0), (4.0, 2.0)

# Two rooms, joined by a narrow gap and by a wide door.
occupied = np.ones((80, 120), bool)
occupied[2:-2, 2:-2] = False
occupied[:, 59:61] = True
occupied[17:23, 59:61] = False  # 0.3 m
occupied[52:72, 59:61] = False  # 1 m
occupied[34:46, 76:104] = True  # a table

office = mw.Grid(walls=occupied, moves=8, resolution=0.05, origin=(-1, -1))
start, goal = office.to_cell(*DOCK), office.to_cell(*DESK)


def metres(cells):
    return np.linalg.norm(np.diff(office.to_world(cells), axis=0), axis=1).sum()


point = mw.solve(office, start, goal)
print(f"A point slips through the gap: {metres(point.path):.2f} m")

route = mw.solve(office.inflate(ROBOT_RADIUS), start, goal)
print(f"The robot takes the door: {metres(route.path):.2f} m")

wary = office.inflate(ROBOT_RADIUS, soft_cost=5)
route = mw.solve(wary, start, goal)
print(f"Keeping clear of the walls: {metres(route.path):.2f} m")

waypoints = mw.smooth(wary, route)
print(f"In straight lines: {metres(waypoints):.2f} m, by way of")
print(office.to_world(waypoints).round(3))
mw.save(route, "robot.png", waypoints=waypoints)
