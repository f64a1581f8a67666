"""A plan as a GIF. tests/web/test_agents.py opens the page."""

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.views.palette import rgb
from mazeway.views.plans.looks import COLORS


def one_agent(grid, start, goal):
    return mw.solve_agents(grid, [start], [goal], seconds=0)


def track(file):
    """For each frame: when it begins, and the mean column of the agent's pixels."""
    gif, moments, columns = Image.open(file), [0], []
    for number in range(gif.n_frames):
        gif.seek(number)
        is_agent = (np.asarray(gif.convert("RGB")) == rgb(COLORS[0])).all(axis=2)
        is_solid = np.logical_and.reduce([np.roll(is_agent, by, (0, 1)) for by in range(-4, 5)])
        columns.append(np.nonzero(is_solid)[1].mean())
        moments.append(moments[-1] + gif.info["duration"])
    return np.array(moments[:-1]), np.array(columns)


def test_an_agent_glides_at_the_speed_asked_for(tmp_path):
    plan = one_agent(mw.Grid(walls=[[0] * 5]), (0, 0), (0, 4))
    mw.save(plan, tmp_path / "a.gif", speed=4, title="A corridor")
    moments, columns = track(tmp_path / "a.gif")
    assert (len(moments), moments[-1]) == (21, 1000)
    assert np.allclose(columns - columns[0], moments / 1000 * 4 * 48, atol=3)


def test_an_agent_jumps_through_a_portal(tmp_path):
    grid = mw.Grid(walls=[[0, 1, 1, 0]], portals=[((0, 0), (0, 3), 1)])
    mw.save(one_agent(grid, (0, 0), (0, 3)), tmp_path / "a.gif", speed=2)
    _, columns = track(tmp_path / "a.gif")
    assert set(np.round((columns - columns[0]) / 48, 1)) == {0, 3}


@pytest.mark.parametrize(
    ("grid", "goal"),
    [
        (mw.Grid(walls=np.zeros((3, 4), bool), moves="hex"), (2, 3)),
        (mw.Grid(walls=np.zeros((2, 1500), bool)), (1, 20)),
        (mw.Grid(walls=np.zeros((3, 4, 4), bool)), (2, 3, 3)),
        (mw.Grid(walls=np.zeros((20, 4, 4), bool)), (19, 3, 3)),
        (mw.Grid(walls=[[0]]), (0, 0)),
    ],
)
def test_any_grid_can_be_filmed(grid, goal, tmp_path):
    plan = one_agent(grid, (0,) * len(goal), goal)
    mw.save(plan, tmp_path / "a.gif", speed=20)
    gif = Image.open(tmp_path / "a.gif")
    assert gif.n_frames == plan.makespan + 1
    assert max(gif.size) < 1400
    assert rgb(COLORS[0]) in [color for _, color in gif.convert("RGB").getcolors()]


def test_what_cannot_be_shown_is_refused(tmp_path):
    corridor = mw.Grid(walls=[[0, 0]])
    plan = one_agent(corridor, (0, 0), (0, 1))
    stuck = mw.solve_agents(corridor, [(0, 0), (0, 1)], [(0, 1), (0, 0)])
    for shown, name, options, message in [
        (plan, "a.png", {}, r"\.gif or \.html"),
        (plan, "a.html", {"heat": True}, "cannot show heat"),
        (plan, "a.gif", {"speed": 1e-9}, "too slow"),
        (stuck, "a.gif", {}, "no plan was found"),
    ]:
        with pytest.raises(mw.MazeError, match=message):
            mw.save(shown, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
    assert "<iframe" in plan._repr_html_()
    assert stuck._repr_html_() is None
