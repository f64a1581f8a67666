"""Plan for a round robot on a ROS map, in metres. It saves robot.png in the current folder."""

import tempfile
from pathlib import Path

import numpy as np
from PIL import Image

import mazeway as mw

MAP_YAML = """\
image: office.pgm
resolution: 0.05
origin: [-1.0, -1.0, 0.0]
negate: 0
occupied_thresh: 0.65
free_thresh: 0.196
"""
ROBOT_RADIUS = 0.2
DOCK, DESK = (0.0, 2.0), (4.0, 2.0)


def write_office(folder):
    """Save what map_saver would: two rooms joined by a narrow gap and by a wide door."""
    occupied, free = 0, 254
    grey = np.full((80, 120), occupied, np.uint8)
    grey[2:-2, 2:-2] = free
    grey[:, 59:61] = occupied
    grey[17:23, 59:61] = free  # 0.3 m
    grey[52:72, 59:61] = free  # 1 m
    grey[34:46, 76:104] = occupied  # a table
    Image.fromarray(grey).save(folder / "office.pgm")
    (folder / "office.yaml").write_text(MAP_YAML)
    return folder / "office.yaml"


def metres(points):
    return np.linalg.norm(np.diff(points, axis=0), axis=1).sum()


with tempfile.TemporaryDirectory() as folder:
    office = mw.load(write_office(Path(folder)), moves=8)
start, goal = office.to_cell(*DOCK), office.to_cell(*DESK)

point = mw.solve(office, start, goal)
print(f"A point slips through the gap: {metres(office.to_world(point.path)):.2f} m")

roomy = office.inflate(ROBOT_RADIUS)
route = mw.solve(roomy, start, goal)
print(f"The robot takes the door: {metres(roomy.to_world(route.path)):.2f} m")

waypoints = roomy.to_world(mw.smooth(roomy, route))
print(f"In straight lines: {metres(waypoints):.2f} m, by {waypoints.round(3).tolist()}")

wary = mw.solve(office.inflate(ROBOT_RADIUS, soft_cost=5), start, goal)
print(f"Keeping clear of the walls: {metres(office.to_world(wary.path)):.2f} m")
mw.save(wary, "robot.png")
