"""Titles, labels, stills of a step, scores, trees and races, mostly read back from SVG."""

import itertools
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.playback.timeline import Timeline
from mazeway.views.palette import LIGHT, rgb
from mazeway.views.pictures import lettering, tree

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def texts(tmp_path):
    """Save as SVG, and give each text as (words, x, y, font size)."""

    def read(shown, **options):
        mw.save(shown, tmp_path / "x.svg", **options)
        return [
            (text.text, float(text.get("x")), float(text.get("y")), int(group.get("font-size")))
            for group in ElementTree.parse(tmp_path / "x.svg").iter(f"{SVG}g")
            for text in group.iter(f"{SVG}text")
        ]

    return read


def words(texts):
    return [text for text, *_ in texts]


def nearest(texts, x, y):
    return min(texts, key=lambda text: abs(text[1] - x) + abs(text[2] - y))[0]


def test_a_title_stays_text_and_wraps(texts, corridors):
    title = "<script>&\x1b " + "a long title " * 12
    lines = [text for text, _, _, size in texts(corridors, title=title) if size > 20 and text[1:]]
    assert len(lines) > 1
    assert " ".join(lines) == title.strip().replace("\x1b", "?")


def test_letters_that_no_font_has_are_refused_in_a_png(corridors, tmp_path, texts, monkeypatch):
    monkeypatch.setattr(lettering, "_SYSTEM_FONTS", ())
    with pytest.raises(mw.MazeError, match=r"save as \.svg"):
        mw.save(corridors, tmp_path / "x.png", title="迷路")
    assert "迷路" in words(texts(corridors, title="迷路"))


def test_a_grid_with_a_title_and_labels_still_loads_from_its_png(corridors, tmp_path):
    mw.save(corridors, tmp_path / "x.png", title="Question 1", labels=True)
    assert mw.load(tmp_path / "x.png").equals(corridors)


@pytest.mark.parametrize("shape", [(5, 7), (40, 130)])
def test_labels_line_up_with_their_cells_and_do_not_collide(texts, shape):
    grid = mw.Grid(walls=np.zeros(shape, bool), start=(0, 0), goal=(4, 5))
    drawn = texts(grid, labels=True)
    labels = [text for text in drawn if text[0].isdigit()]
    top = min(y for _, _, y, _ in labels)
    columns = [label for label in labels if label[2] == top]
    (_, x, _, _) = next(text for text in drawn if text[0] == "E")
    assert ("5", x) in [label[:2] for label in columns]
    for (_, left, _, _), (text, right, _, size) in itertools.pairwise(columns):
        assert right - left > lettering.text_width(text, size)


def test_a_still_of_a_step_lists_the_frontier_of_the_table(texts, corridors):
    search = mw.trace(corridors, algorithm="dfs")
    for step, row in enumerate(search.table(), 1):
        listed = [text for text in words(texts(search, step=step)) if text.startswith("(")]
        assert listed == ["({},{})".format(*cell) for cell in row["frontier"]]
    with pytest.raises(mw.MazeError, match="from 0 to 15"):
        texts(search, step=16)


def test_a_gif_lists_the_frontier_under_the_map(corridors, tmp_path):
    mw.save(mw.trace(corridors), tmp_path / "x.gif")
    with Image.open(tmp_path / "x.gif") as gif:
        gif.seek(5)
        pixels = np.asarray(gif.convert("RGB"))
    last_wall = np.flatnonzero((pixels == rgb(LIGHT.wall)).all(-1).sum(1) > 200).max()
    amber = (pixels[last_wall:] == rgb(LIGHT.frontier)).all(-1).sum(1)
    assert amber.max() > 60  # Two chips are wider than the legend's one swatch.


def test_scores_are_g_h_and_f(texts):
    grid = mw.Grid(costs=[[1, 7, 1, 1], [1, 1, 1, 1]], start=(0, 0), goal=(0, 3))
    drawn = texts(mw.trace(grid, algorithm="astar", weight=2), scores=True, step=1)
    _, x, y, _ = next(text for text in drawn if text[0] == "11")
    assert [nearest(drawn, x + side * 24, y - 30) for side in (-1, 1)] == ["7", "2"]


@pytest.mark.parametrize("costs", [1, 0.00123, 98765.4, 3e11])
def test_numbers_fit_their_cells(texts, costs):
    grid = mw.Grid(costs=np.array([[1, 2, 3, 1]]) * costs, start=(0, 0), goal=(0, 3))
    for options in {"scores": True}, {}:
        drawn = texts(mw.trace(grid, algorithm="astar"), **options)
        figures = sorted(
            (y, x, lettering.text_width(text, size))
            for text, x, y, size in drawn
            if text[0].isdigit() and " " not in text
        )
        assert figures or not options
        for (y, x, width), (next_y, next_x, next_width) in itertools.pairwise(figures):
            assert y != next_y or next_x - x > (width + next_width) / 2


def test_three_panels_stand_in_a_row_with_titles_that_tell_them_apart(texts):
    room = mw.load("example:room")
    searches = [
        mw.trace(room, algorithm="astar"),
        mw.trace(room, algorithm="astar", weight=2),
        mw.trace(room.replace(moves=8), algorithm="astar"),
    ]
    titles = [text for text in texts(searches) if text[0].startswith("A*")]
    assert words(titles) == [
        "A* search, 4 moves",
        "A* search, weight 2, 4 moves",
        "A* search, 8 moves",
    ]
    assert len({y for _, _, y, _ in titles}) == 1


def test_all_paths_draws_each_path(texts, corridors):
    drawn = words(texts(mw.trace(corridors, algorithm="all-paths")))
    assert {"1: 14 steps", "2: 10 steps", "3: 14 steps", "4: 14 steps"} <= set(drawn)


def test_too_many_paths_share_one_map(tmp_path):
    search = mw.trace(mw.Grid(walls=np.zeros((4, 4), bool)), algorithm="all-paths")
    assert len(search.paths) == 184
    mw.save(search, tmp_path / "x.png")
    violet = (np.asarray(Image.open(tmp_path / "x.png").convert("RGB")) == rgb(LIGHT.path)).all(-1)
    assert (violet.sum(0) > 100).any()
    for lines in violet.sum(0) > 100, violet.sum(1) > 100:
        assert np.count_nonzero(np.diff(lines.astype(int)) > 0) == 4


@pytest.mark.parametrize("seed", range(36))
def test_a_search_tree_has_each_visit_under_its_parent(random_trace, seed):
    search = random_trace(seed)
    timeline = Timeline(search)
    position = timeline.after_visits(60)
    nodes = tree._laid_out(tree.search_tree(timeline, position))
    links = {child.note.split()[0]: node for node in nodes for child in node.children if child.note}
    for number, visit in enumerate(search.events[timeline.visits[:60]], 1):
        parent = links.get(f"#{number}")
        if visit["parent_row"] < 0:
            assert parent is None
        else:
            assert parent.name.startswith(f"({visit['parent_row']},{visit['parent_col']})")
    for _, row in itertools.groupby(nodes, key=lambda node: node.depth):
        assert (np.diff([node.x for node in row]) > 0.999).all()


def test_a_tree_is_drawn_and_a_vast_one_refused(texts, corridors):
    drawn = words(texts(mw.trace(corridors), tree=True, step=5))
    assert [text for text in drawn if text[0] == "("][-3:] == ["(2,2)", "(1,2)", "(2,3)"]
    with pytest.raises(mw.MazeError, match="use step"):
        texts(mw.trace(mw.Grid(walls=np.zeros((40, 40), bool))), tree=True)


def own_search(start, goal, neighbours):
    ways = [[start]]
    for way in ways:  # It forgets what it has seen, so it asks about cells again.
        if way[-1] == goal:
            return way
        ways += [[*way, cell] for cell in neighbours(way[-1]) if cell not in way]
    return None


def test_an_own_function_is_shown_with_only_what_is_known_of_it(texts, corridors, tmp_path):
    search = mw.trace(corridors, algorithm=own_search)
    assert "seen, not visited (2), in no known order" in words(texts(search, step=5))
    for name in "x.gif", "x.png", "x.txt", "x.md", "x.html":
        mw.save([search, mw.trace(corridors, algorithm="dfs-on-push")], tmp_path / name)
    for option in "tree", "scores":
        with pytest.raises(mw.MazeError, match="your own function"):
            texts(search, **{option: True})


def test_a_notebook_shows_a_list_of_traces_as_a_race_and_leaves_other_lists_alone():
    pytest.importorskip("IPython")
    program = """
from IPython.core.interactiveshell import InteractiveShell
show = InteractiveShell.instance().display_formatter.format
import mazeway as mw
room = mw.load("example:room")
race = show([mw.trace(room, algorithm=name) for name in ("bfs", "dfs")])[0]
assert "<iframe" in race["text/html"] and race["image/png"]
assert list(show([1, 2])[0]) == list(show([])[0]) == ["text/plain"]
class Fancy(list):
    def _repr_html_(self): return "fancy"
assert show(Fancy([1]))[0]["text/html"] == "fancy"
"""
    subprocess.run([sys.executable, "-c", program], check=True)
