"""The main tests of the pages, run again in Firefox."""

import pytest
from web import test_editing, test_keeping, test_playground, test_reach, test_replay


@pytest.fixture(scope="module")
def browser_name():
    return "firefox"


test_dragging = test_playground.test_it_opens_on_a_finished_example_whose_route_follows_a_drag
test_painting = test_playground.test_costs_thin_walls_goals_and_portals_are_painted
test_racing = test_playground.test_each_search_of_a_race_has_its_own_options
test_typing = test_editing.test_a_typed_number_counts_when_drawing_comes_next
test_reloading = test_keeping.test_a_reload_brings_back_the_drawing_its_searches_and_its_settings
test_saving = test_keeping.test_a_saved_maze_and_a_saved_replay_open_again_whole
test_keyboard = test_reach.test_a_maze_is_drawn_and_heard_with_the_keyboard_alone
test_colours = test_replay.test_it_opens_finished_and_draws_each_state_in_its_colour
test_timeline = test_replay.test_keys_and_buttons_move_the_timeline
