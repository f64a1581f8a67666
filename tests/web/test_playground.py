"""The playground in Chromium, against a real server. Routes are held to the library's."""

import pytest
from web.driver import OPEN, Player

import mazeway as mw
from mazeway.search.algorithms import ALGORITHMS
from mazeway.views.palette import LIGHT

ROOMS = "+--+--+\n|S |E |\n+  +  +\n|     |\n+--+--+\n"


def test_it_opens_on_a_finished_example_whose_route_follows_a_drag(playground):
    player = playground()
    start, *_, goal = player.route()
    assert player.text(".outcome.reached") == f"{len(player.route()) - 1} moves"
    player.drag(goal, (0, 20), release=False)
    assert player.route()[-1] == (0, 20)
    player.page.mouse.up()
    player.drag(start, (0, 18))
    assert player.route() == [(0, 18), (0, 19), (0, 20)]


def test_walls_are_drawn_erased_undone_and_redone(playground):
    player = playground(OPEN)
    player.drag((0, 3), (4, 3))
    assert player.text(".outcome") == "No route"
    player.drag((2, 3), tool="erase")
    assert (2, 3) in player.route()
    player.page.keyboard.press("Control+z")
    assert player.route() == []
    player.page.click("#undo")
    assert player.route() == mw.solve(mw.parse(OPEN), algorithm="bfs").cells
    assert player.page.is_disabled("#undo")
    player.page.keyboard.press("Control+Shift+z")
    assert player.color((1, 3)) == LIGHT.wall
    player.drag((0, 0), (0, 3), tool="wall")  # The start stops short of a wall.
    assert player.hover((0, 2))[0] == "(0,2) start"
    player.page.click("#clear")
    assert player.text(".outcome") == "8 moves"


def test_each_search_of_a_race_has_its_own_options(playground):
    player, grid = playground(OPEN), mw.parse(OPEN)
    wishes = [
        {"algorithm": "bfs", "order": "RDLU"},
        {"algorithm": "dfs", "order": "DURL"},
        {"algorithm": "dfs-recursive", "max_depth": 12},
        {"algorithm": "astar", "turn_cost": 3},
    ]
    for lane, wish in enumerate(wishes):
        if lane:
            player.page.click("#add-search")
        player.set(**wish)
    assert [player.route(lane) for lane in range(4)] == [mw.solve(grid, **w).cells for w in wishes]
    assert player.texts(".details")[2:] == ["order LRUD, depth limit 12", "turn cost 3"]
    assert player.page.is_hidden("#add-search")
    player.page.locator(".remove").first.click()
    assert player.texts(".title") == ["Depth-first", "Recursive depth-first", "A*"]


def test_every_algorithm_runs_under_every_kind_of_move(playground):
    player = playground(OPEN)
    player.set(moves=8)
    for algorithm in sorted(ALGORITHMS, key=lambda name: name == "jps"):
        player.set(algorithm=algorithm)
        limit = None if ALGORITHMS[algorithm].solves else 100_000
        trace = mw.trace(mw.parse(OPEN, moves=8), algorithm=algorithm, limit=limit)
        assert player.route() == trace.route.cells
    assert LIGHT.scanned in {player.color((row, 4)) for row in range(4)}
    player.set(moves="hex")
    assert "needs 8-way moves" in player.text(".failed .sentence")
    player.set(algorithm="astar")
    for rules in [
        {"moves": "hex"},
        {"moves": "knight"},
        {"moves": 8, "diagonal_cost": 2},
        {"moves": 4, "wrap": True},
    ]:
        player.set(**rules)
        assert player.route() == mw.solve(mw.parse(OPEN, **rules), algorithm="astar").cells


def test_corner_rules(playground):
    player = playground("S#\n#E")
    player.set(moves=8)
    assert player.text(".outcome") == "No route"
    player.set(corners="always")
    assert player.text(".outcome") == "1 move, cost 1.41"


def test_costs_thin_walls_goals_and_portals_are_painted(playground):
    player = playground("S...E\n.....")
    player.set(algorithm="dijkstra")
    player.drag((0, 2), tool="cost")
    assert player.text(".outcome") == "6 moves"
    assert "costs 5 to enter" in player.hover((0, 2))
    player.drag((1, 1.4), tool="thin")
    assert player.text(".outcome") == "4 moves, cost 8"
    player.drag((1, 0), (1, 4), tool="portal")
    assert player.route() == [(0, 0), (1, 0), (1, 4), (0, 4)]
    player.drag((1, 1), tool="goal")
    assert player.route()[-1] == (1, 1)
    player.drag((1, 1))
    assert player.route()[-1] == (0, 4)


def test_nearest_inflate_and_smooth(playground):
    text = "S..#...\n.......\n.......\n.......\n...#..E"
    player = playground(text)
    player.set(algorithm="astar", radius=1, smooth=True)
    wide = mw.parse(text).inflate(1)
    route = mw.solve(wide, algorithm="astar")
    assert player.route() == route.cells
    assert player.hover((1, 3)) == ["(1,3)", "too near a wall"]
    waypoints = player.page.evaluate("player.focused.search.waypoints")
    assert [list(divmod(cell, 7)) for cell in waypoints] == mw.smooth(wide, route).tolist()
    player.set(radius=2, nearest=True)
    assert player.text(".outcome").startswith("Nearest")


def test_all_paths_shows_each_path_and_the_exact_total(playground):
    player = playground(mw.load("example:corridors"))
    player.set(algorithm="all-paths")
    assert player.text(".outcome") == "4 paths in all"
    assert player.texts("#found small") == ["14 moves", "10 moves", "14 moves", "14 moves"]
    player.seek(0)
    player.page.click("#next-path")
    assert player.text(".outcome") == "1 path so far"
    player.open("room.txt", b"S.....\n" + b"......\n" * 4 + b".....E\n")
    player.page.wait_for_selector("#total:text('1,262,816')")
    player.open("shut.txt", b"S......\n" + b".......\n" * 4 + b"......#\n.....#E\n")
    player.page.wait_for_selector(".outcome:text('0 paths in all')")
    assert player.page.is_hidden("#none-found")


def test_files_are_opened_with_notes_and_read_another_way(playground):
    player = playground(OPEN)
    player.open("<b>rooms.txt", ROOMS.encode())
    assert player.route() == [(0, 0), (1, 0), (1, 1), (0, 1)]
    assert player.text("#name") == "<b>rooms.txt, 2 × 2"
    assert mw.parse(ROOMS).source.notes[0] in player.text("#notice-text")
    player.open("odd.txt", b"S?!\n?.E\n")
    assert "?" in player.text("#notice.error p")
    player.page.click("text=Read it another way")
    player.set(wall_chars="!", free_chars="?.")
    player.page.click("text=Read again")
    player.page.wait_for_selector("#name:text('odd.txt')")
    assert player.text(".outcome") == "3 moves"


def test_a_generated_maze_and_its_replay_download(playground, visit, tmp_path):
    player = playground(OPEN)
    player.page.click("#new")
    player.page.select_option("#generator [name=algorithm]", "wilson")
    player.set(rows=9, cols=11, loops=0.1, seed=4)
    player.page.click("text=Generate")
    player.page.wait_for_selector("#name:text('9 × 11')")
    grid = mw.generate(9, 11, algorithm="wilson", seed=4, loops=0.1)
    assert player.download("#save-maze", tmp_path / "maze.npz").endswith(".npz")
    assert mw.load(tmp_path / "maze.npz").equals(grid)
    player.download("#save-replay", tmp_path / "replay.html")
    offline = Player(visit((tmp_path / "replay.html").as_uri()), "player/replay.js")
    assert offline.route() == mw.solve(grid, algorithm="bfs").cells


def test_a_finger_draws_and_two_zoom_without_drawing(playground):
    player = playground(OPEN, width=360, height=740, has_touch=True, is_mobile=True)
    assert player.page.evaluate("document.documentElement.scrollWidth") == 360
    width = player.point((2, 3))[0] - player.point((2, 2))[0]
    player.touch(*([player.point((2, 3 - gap)), player.point((2, 3 + gap))] for gap in (1, 2)))
    assert player.point((2, 3))[0] - player.point((2, 2))[0] == pytest.approx(2 * width, rel=0.05)
    assert player.page.is_disabled("#undo")
    player.page.evaluate("player.zoom(0)")
    player.touch([player.point((0, 3))], [player.point((4, 3))])
    assert player.text(".outcome") == "No route"


def test_a_pasted_maze_opens_with_its_own_movement_and_says_so(playground):
    player = playground(OPEN)
    player.set(moves=8)
    player.page.evaluate(
        """(text) => {
          const clipboardData = new DataTransfer();
          clipboardData.setData("text/plain", text);
          const paste = new ClipboardEvent("paste", { clipboardData, bubbles: true });
          document.body.dispatchEvent(paste);
        }""",
        "S..\n...\n..E\n",
    )
    player.page.wait_for_selector("#name:text('3 × 3')")
    assert player.text(".outcome") == "4 moves"
    assert "it has 4-way moves" in player.text("#notice-text")
    player.page.click("text=Use the last maze")
    assert player.route() == [(0, 0), (1, 1), (2, 2)]
    assert player.page.is_hidden("#notice")


def test_estimates_and_weights_are_chosen_and_shown_as_g_h_and_f(playground):
    player, grid = playground(OPEN), mw.parse(OPEN)
    options = {"algorithm": "astar", "heuristic": "chebyshev", "weight": 2}
    player.set(**options)
    assert player.route() == mw.solve(grid, **options).cells
    assert player.text(".details") == "chebyshev, weight 2"
    assert player.hover((0, 1))[2:5] == ["cost g = 1", "estimate h = 5", "priority f = 11"]
    assert {"1", "5", "11"} <= set(
        player.written(lambda: player.page.select_option("#labels", "scores"))
    )


def bfs(start, goal, neighbours):
    ways = [[start]]
    for way in ways:
        if way[-1] == goal:
            return way
        ways += [[*way, cell] for cell in neighbours(way[-1]) if all(cell != w[-1] for w in ways)]
    return None


def broken(start, goal, neighbours):
    return start + 1


def endless(start, goal, neighbours):
    while True:
        neighbours(start)


def test_a_learners_functions_race_ours(playground):
    player = playground(OPEN, functions=[bfs, broken, endless])
    player.page.click("#add-search")
    assert player.texts(".title") == ["Your bfs", "Your broken", "Your endless", "Breadth-first"]
    assert player.route(0) == player.route(3) == mw.solve(mw.parse(OPEN), algorithm="bfs").cells
    crash, stop = player.texts(".failed .sentence")
    assert "start + 1" in crash
    assert "never to end" in stop
    player.seek(4)
    assert player.texts(".frontier small")[0] == "order unknown"
    assert player.hover((0, 0)) == ["(0,0) start", "visit number 1"]
