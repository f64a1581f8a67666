"""Count the islands on a sea chart, and measure them."""

import numpy as np

import mazeway as mw

CHART = """\
~~##~~~~~~#~
~###~~#~~~#~
~~#~~~~#~~~~
~~~~~~~~~###
##~~~#~~~#~#
#~~~##~~~###
""".splitlines()
land = np.array([list(line) for line in CHART]) == "#"

print("\n".join(CHART))
for title, grid in {
    "Joined by edges": mw.Grid(free=land),
    "Joined by corners too": mw.Grid(free=land, moves=8, corners="always"),
}.items():
    labels = mw.regions(grid)  # 0 for the sea, then 1, 2, ... for the islands
    sizes = sorted(np.bincount(labels[land])[1:].tolist(), reverse=True)
    print(f"{title}: {labels.max()} islands, of sizes {sizes}")
