"""Everything can be reached: by keyboard, by screen reader, and on a small screen."""

import numpy as np
import pytest
from web.driver import OPEN, PHONE, SIDEWAYS

import mazeway as mw

CUT_OFF = """() => [...document.querySelectorAll(".lane h2 *, .sentence, .lane .entries li")]
  .filter((part) => {
    const [box, lane] = [part, part.closest(".lane")].map((node) => node.getBoundingClientRect());
    const isInside = box.right <= lane.right && box.bottom <= lane.bottom;
    return !isInside || part.scrollWidth > Math.ceil(box.width) + 1;
  })
  .map((part) => part.textContent)"""


def test_a_maze_is_drawn_and_heard_with_the_keyboard_alone(playground):
    player = playground(OPEN)
    player.page.focus(".title")
    player.press("Tab", "ArrowRight")
    assert player.text("#announcer").startswith("(0,1), visit number")
    player.press("Enter")
    assert player.text("#announcer") == "(0,1), wall. Breadth-first search: 10 moves"
    player.press("ArrowRight", "Shift+ArrowDown", "Shift+ArrowDown")
    assert player.marked() == {(0, 1), (0, 2), (1, 2), (2, 2)}
    player.press("Escape")
    assert player.marked() == {(0, 1)}
    player.press("3", "Enter", "4", "Shift+ArrowDown")
    assert (player.marked("costs"), player.marked("exits")) == ({(2, 2)}, {(2, 2), (3, 2)})
    assert "thin wall below" in player.text("#announcer")
    player.press("6", "Shift+ArrowRight", "Shift+ArrowRight", "5", "ArrowUp", "Enter")
    assert player.page.evaluate("work.history.maze.portals") == [{"from": 16, "to": 18, "cost": 1}]
    assert player.route()[-1] == (1, 4)
    player.press("1", "Alt+ArrowLeft", "ArrowUp", "Shift+ArrowDown")
    assert player.route()[0] == (1, 0)
    end = player.step
    player.press(",")
    assert player.step == end - 1


def test_the_arrows_still_step_after_a_click_on_speed_or_on_the_map(replay):
    player = replay(mw.trace(mw.parse(OPEN)))
    for clicked in ("#speed", "canvas[role]"):
        player.page.click(clicked)
        before, rate = player.step, player.text("#rate")
        player.press("ArrowLeft")
        assert (player.step, player.text("#rate")) == (before - 1, rate)


@pytest.mark.parametrize("device", [SIDEWAYS, PHONE, {"width": 1024, "height": 600}])
def test_every_racer_has_a_map_and_no_words_are_cut_off(replay, device):
    grid = mw.Grid(costs=np.random.default_rng(0).uniform(1, 9, (12, 12)))
    traces = [
        mw.trace(grid, algorithm="dfs-recursive", max_depth=30),
        mw.trace(grid, algorithm="astar", max_cost=500, turn_cost=1.5, nearest=True),
        mw.trace(grid, algorithm="bidirectional"),
    ]
    for shown in (traces[:1], traces):
        player = replay(shown, device)
        for step in (player.step, 200):
            player.seek(step)
            for lane in range(len(shown)):
                box = player.box(".map", lane)
                assert min(box["width"], box["height"]) >= (220 if len(shown) == 1 else 125)
            assert player.page.evaluate(CUT_OFF) == []
        assert player.page.evaluate("document.documentElement.scrollWidth") == device["width"]


def test_on_a_phone_the_hint_shows_and_a_tip_does_not_stick(playground):
    player = playground(OPEN, **PHONE)
    player.page.tap("[data-tool=pan]")
    assert "move the map" in player.page.inner_text("#tool-hint:visible")
    for dismiss in (lambda: player.page.tap("h1"), lambda: None):
        player.touch([player.point((2, 2))])
        assert player.page.is_visible("#tip")
        dismiss()
        player.page.wait_for_selector("#tip", state="hidden")


def test_every_one_of_all_paths_stays_in_the_list(replay):
    trace = mw.trace(mw.Grid(walls=np.zeros((4, 4))), algorithm="all-paths")
    player = replay(trace)
    assert player.texts("#found button")[-1] == f"Path 184{len(trace.paths[-1]) - 1} moves"
    player.page.click("#earlier-paths")
    player.page.click("#found button >> nth=2")
    assert player.text(".outcome") == "3 paths so far"
    assert player.texts("#found small") == [f"{len(path) - 1} moves" for path in trace.paths[:100]]
    player.page.click("#later-paths")
    assert player.text("#found [aria-current]").startswith("Path 101")


def test_a_long_frontier_opens_whole(replay):
    player = replay(mw.trace(mw.Grid(walls=np.zeros((9, 9))), algorithm="dfs"))
    size = int(player.text(".frontier b").strip("Stack ()"))
    assert len(player.texts(".lane .entries li")) - 1 + int(player.text(".more")) == size
    player.page.click(".more button")
    assert player.page.locator("#whole-entries li:visible").count() == size


def test_a_zoomed_map_has_row_and_column_numbers_in_sight(replay):
    player = replay(mw.Grid(walls=np.zeros((101, 301))))
    player.press(*"]" * 7)
    numbers = {int(text) for text in player.written(lambda: player.press("]"))}
    assert {50, 150} <= numbers
    assert 0 not in numbers


def test_no_route_offers_to_settle_for_nearest(playground):
    player = playground("S.#E")
    player.page.click(".offer")
    assert player.text(".outcome") == "Nearest: 1 move"
    assert player.page.is_checked("[name=nearest]")
    assert player.page.is_hidden(".offer")
