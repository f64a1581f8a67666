"""The one-file replay, in Chromium."""

import dataclasses
import html

import numpy as np
import pytest
from web.driver import PHONE

import mazeway as mw
from mazeway import Event
from mazeway.playback.timeline import Timeline
from mazeway.source import Source
from mazeway.views.palette import DARK, LIGHT
from mazeway.views.replay import contents, replay_page

EVERY_STEP = """(order) => order.map((position) => {
  player.transport.seek(position);
  player.draw();
  const { playhead, search: { recording, script } } = player.focused;
  const texts = (selector) => [...document.querySelectorAll(selector)].map((x) => x.textContent);
  return {
    sentence: texts(".sentence")[0],
    line: [...code.children].findIndex((line) => line.ariaCurrent),
    frontiers: script.frontiers.map((_, side) => recording.waiting(position, side, Infinity)),
    names: texts(".frontier b"),
    firsts: texts(".entries li:first-child").map((text) => text.split(")")[0] + ")"),
    counters: texts("#counters dd"),
    numbers: [...playhead.numbers],
    tree: [recording.parents[position - 1], recording.origins[position - 1], playhead.current],
  };
})"""


def corridors(algorithm="bfs"):
    return mw.trace(mw.load("example:corridors"), algorithm=algorithm)


def small_grid(costs=False, **rules):
    rng = np.random.default_rng(3)
    walls = rng.random((4, 5)) < 0.2
    walls[0, 0] = walls[-1, -1] = walls[1, 3] = False
    return mw.Grid(
        walls=walls, costs=rng.integers(4, 20, walls.shape) / 4 if costs else None, **rules
    )


@pytest.mark.parametrize(
    ("rules", "options"),
    [
        ({"wrap": True}, {"algorithm": "bfs", "max_depth": 1}),
        ({"moves": 8}, {"algorithm": "dfs", "max_depth": 5, "order": "RDLU"}),
        ({"moves": "hex"}, {"algorithm": "dfs-recursive"}),
        ({}, {"algorithm": "iddfs", "max_depth": 4}),
        ({}, {"algorithm": "all-paths", "limit": 150}),
        ({"costs": True, "moves": 8}, {"algorithm": "dijkstra", "max_cost": 9}),
        ({"costs": True}, {"algorithm": "astar", "turn_cost": 2}),
        ({"costs": True, "moves": 8}, {"algorithm": "bidirectional"}),
        ({"portals": [((0, 0), (1, 3), 1)]}, {"algorithm": "greedy"}),
        ({"moves": 8}, {"algorithm": "jps"}),
        ({"moves": 8}, {"algorithm": "dfs-on-push"}),
        ({"costs": True}, {"algorithm": "astar", "heuristic": "manhattan", "weight": 2}),
        ({"moves": "hex"}, {"algorithm": "auto"}),
    ],
    ids=lambda keywords: keywords.get("algorithm", ""),
)
def test_every_step_agrees_with_the_events_in_any_order_of_scrubbing(replay, rules, options):
    trace = mw.trace(small_grid(**rules), **options)
    order = (np.random.default_rng(0).permutation(len(trace.events)) + 1).tolist()
    shown = dict(zip(order, replay(trace).page.evaluate(EVERY_STEP, order), strict=True))
    assert len(shown) > 5
    timeline, numbers = Timeline(trace), {}
    sides = range(len(timeline.script.frontiers))
    for event, kind in enumerate(trace.events["kind"]):
        page = shown[event + 1]
        line, sentence = timeline.narrate(event)
        assert page["line"] == line
        assert page["sentence"].lower().split(". ")[0] == sentence.lower()
        if kind == Event.DEEPEN:
            numbers = {}
        if kind == Event.VISIT:
            numbers.setdefault(timeline.cells[event], len(numbers) + 1)
        assert {cell: n for cell, n in enumerate(page["numbers"]) if n} == numbers
        frontiers = [timeline.waiting(event + 1, side).tolist() for side in sides]
        assert page["frontiers"] == frontiers
        assert [name.split()[-1] for name in page["names"]] == [f"({len(f)})" for f in frontiers]
        assert page["firsts"] == [timeline.name(f[0]).split(")")[0] + ")" for f in frontiers if f]
        counts = [str(timeline.count(name, event + 1)) for name in timeline.counters]
        assert page["counters"][: len(counts)] == counts
        tree = timeline.parents, timeline.origins, timeline.currents
        assert page["tree"] == [column[event] for column in tree]


def test_a_long_search_scrubs_exactly_from_its_bookmarks(replay):
    trace = mw.trace(mw.Grid(walls=np.zeros((330, 330))))
    page = replay(trace).page
    state = """(step) => {
      const { playhead, search: { recording } } = player.focused;
      playhead.seek(step);
      const queue = recording.waiting(step, 0, Infinity).map((i) => recording.cells[i]);
      return [playhead.visited, playhead.numbers.filter(Boolean).length, queue];
    }"""
    for step in (450_000, 200_000, 199_999, 600_001, 17, 400_000, 400_001):
        events = trace.events[:step]
        visits = np.count_nonzero(events["kind"] == Event.VISIT)
        queue = events[events["kind"] == Event.DISCOVER][visits:]
        expected = [visits, visits, (queue["row"] * 330 + queue["col"]).tolist()]
        assert page.evaluate(state, step) == expected


def test_it_opens_finished_and_draws_each_state_in_its_colour(replay):
    trace = corridors()
    player = replay(trace)
    assert player.route() == trace.route.cells
    assert player.text(".outcome") == "10 moves"
    assert player.color((2.0, 1.0)) == LIGHT.path
    player.seek(np.flatnonzero(trace.events["kind"] == Event.VISIT)[5] + 1)
    assert player.texts(".entries li") == ["(2,3)"]
    cells = {(0, 1): LIGHT.wall, (2, 1): LIGHT.visited, (2, 3): LIGHT.frontier, (0, 5): LIGHT.floor}
    assert {cell: player.color(cell) for cell in cells} == cells
    assert player.hover((2, 1)) == ["(2,1)", "visit number 4", "depth 3", "parent (2,0)"]
    player.page.check("#heat")
    assert len({player.color(cell) for cell in [(1, 0), (2, 0), (2, 1)]}) == 3
    player.page.click("#theme")
    assert player.color((0, 5)) == DARK.floor


def test_keys_and_buttons_move_the_timeline(replay):
    trace = corridors()
    player = replay(trace)
    page, end = player.page, len(trace.events)
    visits = np.flatnonzero(trace.events["kind"] == Event.VISIT) + 1
    for key, step in [
        ("ArrowLeft", end - 1),
        ("Home", 0),
        ("ArrowRight", 1),
        ("Shift+ArrowRight", visits[0]),
        ("Shift+ArrowRight", visits[1]),
        ("Shift+ArrowLeft", visits[0]),
        ("End", end),
    ]:
        page.keyboard.press(key)
        assert player.step == step
    for button, step in [("#back", end - 1), ("#first", 0), ("#forward", 1)]:
        page.click(button)
        assert player.step == step
    page.keyboard.press("Space")
    page.wait_for_selector("#position:text('Step 2 ')")
    page.keyboard.press("Space")
    assert player.step == player.step < end
    for _ in range(12):
        page.keyboard.press("+")
    page.click("#play")
    page.wait_for_selector(".outcome.reached")


def test_zoom_keeps_the_cell_under_the_pointer_and_a_drag_pans(replay):
    player = replay(mw.trace(mw.Grid(walls=np.zeros((30, 40)))))
    before = player.point((12, 18))
    player.page.mouse.move(*before)
    for _ in range(3):
        player.page.mouse.wheel(0, -120)
    player.settle()
    assert player.point((12, 18)) == pytest.approx(before, abs=3)
    width = player.point((12, 19))[0] - player.point((12, 18))[0]
    player.drag((12, 18), (12, 20))
    assert player.point((12, 18))[0] == pytest.approx(before[0] + 2 * width, abs=4)
    player.page.keyboard.press("0")
    assert player.point((12, 18)) == before


def test_a_race_shares_one_timeline_and_fits_a_phone(replay):
    traces = [corridors(name) for name in ("bfs", "dfs", "dfs-recursive", "astar")]
    player = replay(traces, PHONE, numbers=True)
    assert player.page.input_value("#labels") == "numbers"
    assert player.page.evaluate("document.documentElement.scrollWidth") == PHONE["width"]
    assert [player.route(lane) for lane in range(4)] == [trace.route.cells for trace in traces]
    player.seek(20)
    said = [Timeline(trace).narrate(19)[1] for trace in traces]
    assert [text.lower() for text in player.texts(".sentence")] == said
    player.page.tap("#forward")
    assert player.step == 21
    player.page.locator(".title").nth(3).tap()
    assert player.text("#code-title") == traces[3].title


def test_speed_is_in_visits_a_second(replay):
    trace = corridors()
    speed = replay(trace, speed=9).page.evaluate("player.transport.speed")
    assert speed == pytest.approx(9 * len(trace.events) / len(trace.visited))


def test_a_grid_and_a_route_have_pages_too(replay):
    grid = mw.load("example:corridors")
    player = replay(grid)
    assert player.color((0, 1)) == LIGHT.wall
    assert player.page.is_hidden("#transport")
    player = replay(mw.solve(grid))
    assert player.route() == mw.solve(grid).cells
    player.seek(3)
    assert player.text(".sentence") == "Move 2: (2,0)"
    assert replay(mw.solve(mw.parse("S#E"))).text(".outcome") == "No route"


@pytest.mark.parametrize(("cheap", "dear"), [(2e-6, 3e-6), (1.25, 1e12), (0.004, 1e250)])
def test_extreme_costs_keep_their_size(replay, cheap, dear):
    player = replay(mw.trace(mw.Grid(costs=[[1, cheap, dear]]), algorithm="dijkstra"))
    for col, cost, entry in [(1, cheap, cheap), (2, cheap + dear, dear)]:
        facts = player.hover((0, col))
        assert float(facts[2].split()[1]) == pytest.approx(cost)
        assert float(facts[4].split()[1]) == pytest.approx(entry)


def test_a_page_loads_back_as_its_grid_with_the_endpoints_that_were_searched(tmp_path):
    costs = np.random.default_rng(0).uniform(1, 2, (4, 5))
    grid = small_grid(moves=8, wrap=True, portals=[((0, 0), (1, 3), 0.5)]).replace(costs=costs)
    page = tmp_path / "page.html"
    for shown in (grid, mw.solve(grid), [mw.trace(grid), mw.trace(grid, algorithm="dfs")]):
        mw.save(shown, page)
        assert mw.load(page).equals(grid)
    mw.save(mw.trace(grid, (1, 3), (0, 0)), page)
    assert mw.load(page).equals(grid.replace(start=(1, 3), goal=(0, 0)))


def test_a_stack_search_shows_where_it_turned_back(replay):
    player = replay(mw.trace(mw.parse("..S.E"), algorithm="dfs", order="RLUD"))
    assert [player.color((0, col)) for col in (0, 1, 3)] == [LIGHT.backtracked] * 2 + [
        LIGHT.visited
    ]


def test_avoided_cells_and_later_walls_show_on_a_route(replay):
    grid = mw.parse("S...E\n.....")
    route = mw.solve(grid, avoid=[(0, 2)])
    grid.update((1, 2), wall=True)
    player = replay(route)
    assert player.hover((0, 2)) == ["(0,2)", "avoided"]
    player.page.mouse.move(0, 0)
    assert player.color((1.0, 2.0)) == LIGHT.wall


def test_the_stops_of_a_tour_are_numbered(replay):
    route = mw.solve(mw.parse("S...E"))
    player = replay(dataclasses.replace(route, stops=np.array([(0, 1), (0, 3)])))
    assert player.written(lambda: player.seek(0))[:4] == ["1", "2", "E", "S"]


def test_the_levels_of_a_3d_maze_lie_side_by_side(replay):
    walls = np.zeros((2, 2, 3), bool)
    walls[0, :, 1] = True
    trace = mw.trace(mw.Grid(walls=walls, moves=6), (0, 0, 0), (0, 0, 2), "bfs")
    player = replay(trace)
    assert player.route() == [(0, 0), (0, 5), (0, 6), (0, 7), (0, 2)]
    assert player.hover((0, 6)) == ["(1,0,1)", "visit number 5", "depth 2", "parent (1,0,0)"]
    assert player.hover((1, 1)) == ["(0,1,1)", "wall"]
    assert player.color((0.0, 3.0)) == "#000000"  # Nothing is drawn between the levels.
    assert player.color((-0.17, 7.2)) == LIGHT.path  # a corner of the triangle that points down
    assert "To a lower level" in player.texts("#legend li")
    assert {"level 0", "level 1"} <= set(player.written(lambda: player.seek(2)))
    assert player.text(".sentence").lower() == Timeline(trace).narrate(1)[1]
    assert replay(trace.route).text(".sentence") == "Move 4: (0,0,2)"
    assert replay(trace.grid).hover((0, 5)) == ["(1,0,0)"]
    with pytest.raises(mw.MazeError, match="at most 16 levels"):
        replay_page(mw.Grid(walls=np.zeros((17, 2, 2)), moves=6))


def test_a_name_stays_text(replay):
    name = "</title></script><img src=x onerror=alert(1)>{{ 7 * 7 }}"
    player = replay(mw.trace(mw.Grid(walls=[[0, 0]], source=Source(name=name + "\udcff"))))
    assert player.text("#name") == name + "?"
    assert player.page.title().startswith(name)
    assert player.page.locator("img").count() == 0


def test_the_notebook_shows_the_same_player(visit, tmp_path):
    shown = corridors()._repr_html_()
    assert html.escape(replay_page(corridors())) in shown
    (tmp_path / "notebook.html").write_text(f"<meta charset=utf-8>{shown}", "utf-8")
    frame = visit((tmp_path / "notebook.html").as_uri()).frame_locator("iframe")
    assert frame.locator(".outcome.reached").inner_text() == "10 moves"


def test_what_a_page_cannot_hold_is_refused(monkeypatch):
    with pytest.raises(mw.MazeError, match="at most 4 searches"):
        replay_page([corridors()] * 5)
    with pytest.raises(mw.MazeError, match="maps of one size"):
        replay_page([corridors(), mw.trace(mw.load("example:room"))])
    monkeypatch.setattr(contents, "MAX_EVENTS", 100)
    with pytest.raises(mw.MazeError, match="at most 100 events"):
        replay_page([corridors()] * 2)
    monkeypatch.setattr(contents, "MAX_CELLS", 30)
    with pytest.raises(mw.MazeError, match="at most 30 cells"):
        replay_page(corridors())
