"""`mazeway agents`."""

from pathlib import Path

import numpy as np
import pytest
from agents_oracle import check_plan, straight_rules

import mazeway as mw


@pytest.fixture
def scenario():
    """Two agents that must use a niche to pass, and a third that fills it."""
    Path("niche.map").write_text("type octile\nheight 2\nwidth 3\nmap\n...\n@.@\n")
    lines = [f"0\tniche.map\t3\t2\t{ends}\t2" for ends in ("0 0 2 0", "2 0 0 0", "1 1 1 1")]
    Path("niche.scen").write_text("\n".join(["version 1", *lines]))


def test_a_scenario_file_gives_a_valid_plan(run, scenario):
    result = run("agents niche.scen -n 2 --seconds 0 --json").json
    rules = straight_rules(np.array([[0, 0, 0], [1, 0, 1]], bool))
    cost = check_plan(rules, result["paths"], [(0, 0), (0, 2)], [(0, 2), (0, 0)])
    assert cost == result["sum_of_costs"]
    assert (result["status"], result["lower_bound"]) == ("found", 4)
    assert result["makespan"] == len(result["paths"][0]) - 1
    summary = run("agents niche.scen -n 2 --seconds 0").out
    assert f"Sum of costs: {cost}, {25 * cost - 100}.0% above the lower bound of 4" in summary


def test_the_options_set_the_rules_of_a_scenario_file(run, scenario):
    result = run("agents niche.scen -n 2 --wrap --seconds 0 --json").json
    assert (result["found"], result["lower_bound"]) == (True, 2)


def test_no_plan_is_a_result(run, scenario):
    result = run("agents niche.scen -o a.gif")
    assert (result.status, result.out[:14]) == (1, "No plan exists")
    assert not Path("a.gif").exists()


def test_random_agents_follow_the_seed(run):
    line = "agents example:room --random 30 --seconds 0 --json -o a.html --seed"
    first, again, other = (run(line, seed).json for seed in (1, 1, 2))
    rules = straight_rules(mw.load("example:room").walls)
    check_plan(rules, first["paths"], first["starts"], first["goals"])
    assert first["paths"] == again["paths"]
    assert first["starts"] != other["starts"]
    assert np.array_equal(mw.load("a.html").walls, mw.load("example:room").walls)


def test_random_agents_can_reach_their_goals_past_one_way_moves(run):
    exits = np.full((4, 8), 15)
    exits[:, 6] &= ~4  # there is no way back from the last two columns
    mw.save(mw.Grid(walls=np.zeros((4, 8), bool), exits=exits), "slope.npz")
    result = run("agents slope.npz --random 12 --seconds 0 --json").json
    assert result["found"]
    assert max(col for _, col in result["starts"] + result["goals"]) < 6


def test_the_way_out_of_terrain_costs_works(run):
    heights = np.array([[0, 1, 9, 9]])
    hills = mw.Grid(costs=[[1, 5, 1, np.inf]]).with_rule(
        heights, lambda here, there, _: np.where(abs(there - here) > 1, np.inf, 2 + there)
    )
    mw.save(hills, "hills.npz")
    assert "add --ignore-costs" in run("agents hills.npz --random 2").err
    assert run("agents hills.npz --random 1 --ignore-costs").status == 0
    assert "has 2 cells" in run("agents hills.npz --random 3 --ignore-costs").err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("niche.scen -n 4", "only 3 agents"),
        ("niche.scen -n 0", "-n must be"),
        ("niche.scen --random 2", "use -n"),
        ("niche.map", "use --random"),
        ("niche.map --random 5", "has 4 cells"),
        ("niche.map --random 2 --seconds -1", "--seconds must be"),
        ("niche.map --random 2 --speed 3", "add -o"),
        ("niche.map --random 2 -o a.png", ".gif or .html"),
    ],
)
def test_bad_input_is_explained(run, scenario, line, message):
    result = run(f"agents {line}")
    assert (result.status, result.out) == (2, "")
    assert message in result.err
