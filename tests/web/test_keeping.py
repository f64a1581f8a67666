"""No work is lost: not by a reload, a closed tab, or a saved file."""

import numpy as np
from web.driver import OPEN, Player

import mazeway as mw


def new_tab(visit, player):
    return Player(visit(player.page.url, beside=player.page), player.module)


def test_a_reload_brings_back_the_drawing_its_searches_and_its_settings(playground):
    player = playground(OPEN)
    player.drag((0, 3), (3, 3))
    player.page.click("#add-search")
    player.set(algorithm="astar", turn_cost=2, moves=8, soft_cost=3)
    player.page.click("[data-tool=cost]")
    player.page.focus("#paint-cost")
    player.press("Control+a", "7")
    player.page.click("h1")
    player.page.select_option("#labels", "numbers")
    player.press("+")
    shown = (
        "() => [player.display, player.editor.chosen, work.race.wishes, work.history.maze.agent]"
    )
    before = player.page.evaluate(shown), player.route(1)
    player.reload()
    assert (player.page.evaluate(shown), player.route(1)) == before
    assert player.marked() == {(row, 3) for row in range(4)}
    assert player.page.input_value("#paint-cost") == "7"

    player.page.click("#notice >> text=Start afresh")
    player.reload()
    assert (player.marked(), player.texts(".title")) == (set(), ["Breadth-first"])
    player.page.click("#new")
    player.page.click("#drafts button")
    player.page.wait_for_selector("[data-lanes='2']")
    assert len(player.marked()) == 4


def test_two_tabs_keep_their_own_work_and_a_closed_tab_comes_back(playground, visit):
    first = playground(OPEN)
    first.drag((1, 1))
    first.wait_until_kept()
    second = new_tab(visit, first)
    assert second.marked() == set()
    second.drag((2, 2))
    second.reload()
    first.page.bring_to_front()
    first.reload()
    assert (first.marked(), second.marked()) == ({(1, 1)}, {(2, 2)})
    second.page.close()
    while len(first.page.evaluate("navigator.locks.query()")["held"]) > 1:
        first.settle()
    assert new_tab(visit, first).marked() == {(2, 2)}


def test_opening_another_maze_leaves_the_drawing_in_its_draft(playground):
    player = playground(OPEN)
    player.drag((1, 1))
    for text in (b"S.E", b"S..E"):
        player.open("line.txt", text)
    player.reload()
    assert player.text("#name") == "line.txt, 1 × 4"
    player.page.click("#new")
    assert player.page.locator("#drafts li").first.inner_text().startswith("5 × 7")
    assert player.page.locator("#drafts li").count() == 1


def test_a_browser_that_keeps_nothing_says_so(playground):
    player = playground(OPEN)
    player.page.evaluate("() => { IDBObjectStore.prototype.put = () => { throw new Error() } }")
    player.drag((1, 1))
    assert "Use Save" in player.page.inner_text("#notice.error")


def test_a_saved_maze_and_a_saved_replay_open_again_whole(playground, tmp_path):
    player = playground(OPEN)
    player.drag((2, 2))
    player.drag((1, 4), tool="cost")
    player.drag((4, 0), (0, 6), tool="portal")
    player.set(algorithm="dijkstra", max_cost=40, moves=8, corners="one", radius=1, soft_cost=2)
    route = player.route()
    for button, name in [("#save-maze", "maze.npz"), ("#save-replay", "replay.html")]:
        player.download(button, tmp_path / name)
        saved = mw.load(tmp_path / name)
        assert (saved.costs[1, 4], saved.corners, saved.portals[0][1]) == (5, "one", (0, 6))
        player.open("other.txt", b"S.E")
        player.set(algorithm="bfs")
        player.open(name, (tmp_path / name).read_bytes())
        assert player.route() == route
        assert player.text(".details") == "cost limit 40"
        assert player.hover((2, 3)) == ["(2,3)", "too near a wall"]
        assert player.page.input_value("[name=soft_cost]") == "2"
    assert playground(saved).route() == route  # as `mazeway play FILE` opens it


def test_rules_that_the_page_cannot_edit_are_kept_and_named(playground, tmp_path):
    heights = np.random.default_rng(0).uniform(0, 1, (4, 5))
    costs = 1 + heights
    costs[2, 2] = np.inf
    ends = {"start": (0, 0), "goal": (3, 4)}
    grid = mw.Grid(costs=costs, pricing="mean", spacing=(1, 2), resolution=0.5, **ends)
    grid.update((1, 1), wall=True)
    grid = grid.with_rule(heights, lambda here, there, length: there - here < 0.8)
    player = playground(grid)
    player.set(algorithm="dijkstra")
    assert player.route() == mw.solve(grid, algorithm="dijkstra").cells
    assert all(word in player.text("#kept-rules") for word in ("pricing", "spacing", "moves"))
    player.set(moves=8)
    assert "“Moves”" in player.text("#notice.error p")
    player.download("#save-maze", tmp_path / "maze.npz")
    assert mw.load(tmp_path / "maze.npz").equals(grid)
    player.drag((1, 1), (2, 2))
    player.download("#save-maze", tmp_path / "maze.npz")
    grid.update([(1, 1), (2, 2)], wall=False)
    assert mw.load(tmp_path / "maze.npz").equals(grid)


def test_an_export_says_first_what_it_leaves_out(playground, tmp_path):
    player = playground("S#.\n..E")
    player.drag((1, 0), tool="cost")
    player.set(soft_cost=1)
    player.page.click("#export")
    assert player.page.inner_text("#txt-loses:visible") == "Leaves out: costs and “Avoid walls”."
    assert player.text("#png-loses") == "Leaves out: “Avoid walls”."
    player.download("#export-txt", tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "S#.\n..E\n"
    player.page.click("#export")
    player.download("#export-png", tmp_path / "maze.png")
    assert mw.load(tmp_path / "maze.png").costs[1, 0] == 5


def test_saving_works_with_the_start_on_a_goal_and_a_goal_on_a_wall(playground, tmp_path):
    grid = mw.Grid(walls=[[0, 1, 0]], start=(0, 0), goal=[(0, 0), (0, 1)])
    player = playground(grid)
    player.download("#save-maze", tmp_path / "maze.npz")
    assert mw.load(tmp_path / "maze.npz").equals(grid)
    player.page.click("#export")
    assert "wall under" in player.page.inner_text("#txt-loses:visible")
    player.download("#export-txt", tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "SE.\n"


def test_a_saved_replay_keeps_the_speed_the_margin_and_the_racers_that_ran(
    playground, visit, tmp_path
):
    player = playground(OPEN)
    player.drag((2, 3))
    player.page.click("#add-search")
    player.set(algorithm="jps", radius=1)
    player.page.evaluate("player.transport.setSpeed(77)")
    player.download("#save-replay", tmp_path / "replay.html")
    assert player.text("#notice-text").startswith("Saved without Jump point search")
    offline = Player(visit((tmp_path / "replay.html").as_uri()), "player/replay.js")
    assert (offline.texts(".title"), offline.text("#rate")) == (["Breadth-first"], "77/s")
    assert offline.hover((2, 2)) == ["(2,2)", "too near a wall"]
    assert offline.hover((2, 3)) == ["(2,3)", "wall"]
