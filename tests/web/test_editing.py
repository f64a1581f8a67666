"""An edit is the one that was meant, and nothing else edits the maze."""

from web.driver import OPEN, PHONE

import mazeway as mw


def test_a_click_selects_a_racer_and_a_drag_during_play_draws_nothing(playground):
    player = playground(OPEN)
    player.page.click("#add-search")
    player.seek(9)
    player.drag((2, 2), (2, 3), lane=0)
    assert (player.marked(), player.step) == (set(), 9)
    assert player.text("#code-title") == "Breadth-first search"
    player.page.evaluate("player.transport.setSpeed(0.5)")
    player.page.click("#play")
    player.drag((2, 2), (2, 3))
    assert player.page.is_visible("#playing-hint")
    assert player.marked() == set()
    player.page.click("#play")
    player.drag((2, 2))
    assert player.marked() == {(2, 2)}


def test_the_map_keeps_still_under_a_stroke_while_the_words_round_it_change(playground):
    player = playground(OPEN, **PHONE)
    player.open("notes.txt", OPEN.encode())  # Its notice goes at the first edit.
    player.touch(*([player.point((1, col))] for col in range(7)))
    assert player.marked() == {(1, col) for col in range(7)}
    assert (player.text(".outcome"), player.page.is_hidden("#notice")) == ("No route", True)
    top = player.box(".map")["y"]
    player.drag((1, 3))
    assert (player.text(".outcome"), player.box(".map")["y"]) == ("10 moves", top)


def test_a_thin_wall_follows_the_drag_wherever_it_begins(playground):
    player = playground(OPEN)
    player.drag((1.38, 1.46), (1.45, 3), (1.6, 4.55), tool="thin")
    assert player.marked("exits") == {(row, col) for row in (1, 2) for col in (2, 3, 4)}
    player.drag((1.54, 4.4), (1.5, 1.5))
    assert player.marked("exits") == set()
    player.drag((3.46, 2.6), (1.5, 2.4))
    assert player.marked("exits") == {(row, col) for row in (2, 3) for col in (2, 3)}


def test_a_typed_number_counts_when_drawing_comes_next(playground):
    player = playground(OPEN)
    player.page.click("[name=soft_cost]")
    player.press("3")
    player.drag((2, 3))
    assert player.page.input_value("[name=soft_cost]") == "3"
    assert "costs 4 to enter" in player.hover((2, 2))


def test_a_bad_number_is_named_and_not_used_until_it_is_put_right(playground):
    player = playground(OPEN)
    player.page.click("[data-tool=cost]")
    for typed in ("", "-2"):
        player.page.fill("#paint-cost", typed)
        player.drag((2, 3))
        assert player.text("#notice.error p") == "“Cost to paint” needs a number, 0 or more"
        assert player.marked("costs") == set()
        player.page.fill("#paint-cost", "2")
        assert player.page.is_hidden("#notice")
    player.set(max_depth=1.5)
    assert player.text(".failed .sentence") == "“Depth limit” needs a whole number, 0 or more"
    player.set(max_depth="", moves=8, diagonal_cost=3)
    assert player.text("#notice.error p") == "“Diagonal cost” needs a number from 1 to 2"
    player.set(diagonal_cost=1)
    assert player.page.is_hidden("#notice")
    assert player.text(".outcome") == "6 moves"


def test_a_portal_drawn_again_replaces_the_first(playground):
    player = playground(OPEN)
    player.drag((1, 1), (3, 5), tool="portal")
    player.page.fill("#portal-cost", "2")
    player.drag((1, 1), (3, 5))
    assert [fact for fact in player.hover((1, 1)) if "portal" in fact] == [
        "portal to (3,5), cost 2"
    ]


def test_a_wall_under_the_goal_is_erased(playground):
    player = playground(mw.Grid(walls=[[0, 0, 1]], goal=(0, 2)))
    assert player.text(".failed .sentence") == "E is on a wall: move it, or erase the wall"
    player.drag((0, 2), tool="erase")
    assert player.text(".outcome") == "2 moves"


def test_hex_moves_wait_only_for_the_last_thin_wall(playground):
    player = playground("+--+--+--+\n|S    |E |\n+  +  +  +\n|        |\n+--+--+--+\n")
    player.set(moves="hex")
    assert "Thin walls need" in player.text("#notice.error p")
    assert player.page.input_value("[name=moves]") == "4"
    player.drag((0, 1), tool="erase")
    assert player.page.is_hidden("#notice")
    player.set(moves="hex")
    assert (player.page.input_value("[name=moves]"), player.text(".outcome")) == ("hex", "2 moves")


def test_choosing_jump_point_search_changes_the_moves_only_when_asked(playground):
    player = playground(OPEN)
    player.set(algorithm="jps")
    assert player.page.input_value("[name=moves]") == "4"
    player.page.click("text=Use 8-way moves")
    assert player.route() == mw.solve(mw.parse(OPEN, moves=8), algorithm="jps").cells


def test_generate_ignores_a_hidden_field_and_says_what_movement_it_kept(playground):
    player = playground(OPEN)
    player.set(moves=8)
    player.page.click("#new")
    player.page.wait_for_selector("#generator")
    player.set(loops=7, rows=4, cols=6)
    player.page.select_option("#generator [name=algorithm]", "empty")
    player.page.click("text=Generate")
    player.page.wait_for_selector("#name:text('4 × 6')")
    assert player.text("#notice-text") == "Kept 8-way moves"
    assert len(player.route()) == 6
