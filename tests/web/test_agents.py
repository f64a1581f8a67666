"""The replay page of a plan for many agents."""

import numpy as np
import pytest

import mazeway as mw

# Where on the canvas an agent is at a time, and the canvas's opacity there once it is drawn.
LOOK = """async ([agent, time]) => {
  const { plan, stage, transport } = await import("crowd/crowd.js");
  transport.seek(time);
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const view = stage.view();
  const [x, y] = plan.spotOf(agent, time, view);
  const box = stage.canvas.getBoundingClientRect();
  return {
    cell: [(y - view.origin[1]) / view.scale - 0.5, (x - view.origin[0]) / view.scale - 0.5],
    onScreen: [box.left + x, box.top + y],
    opacity: stage.canvas.getContext("2d").getImageData(x, y, 1, 1).data[3],
  };
}"""


@pytest.fixture
def show(visit, tmp_path):
    def open_plan(plan, **options):
        mw.save(plan, tmp_path / "plan.html", **options)
        page = visit((tmp_path / "plan.html").as_uri())
        page.wait_for_selector("#arrived:not(:empty)")
        return page

    return open_plan


def test_agents_glide_along_their_paths_and_can_be_followed(show):
    grid = mw.Grid(walls=[[0, 0, 0], [1, 0, 1]])
    plan = mw.solve_agents(grid, [(0, 0), (0, 2)], [(0, 2), (0, 0)], seconds=0)
    page = show(plan, speed=20, title="<b>Niche</b>")
    page.wait_for_selector("#arrived.reached")  # it plays by itself
    assert page.inner_text("#name") == "<b>Niche</b>"
    assert page.inner_text("#cost") == f"sum of costs {plan.sum_of_costs}, lower bound 4"
    for agent, step in np.ndindex(2, 4):
        seen = page.evaluate(LOOK, [agent, step + 0.25])
        assert np.allclose(seen["cell"], (0.75, 0.25) @ plan.paths[agent, step : step + 2])
        assert seen["opacity"] == 255
    page.mouse.click(*seen["onScreen"])
    assert page.inner_text("#followed").startswith("Agent 1 goes from (0, 2) to (0, 0)")
    page.keyboard.press("Home")
    page.keyboard.press("ArrowRight")
    page.wait_for_selector(f"text=Step 1 of {plan.makespan}")


def test_an_agent_does_not_glide_through_a_portal(show):
    grid = mw.Grid(walls=[[0, 1, 1, 0]], portals=[((0, 0), (0, 3), 1)])
    page = show(mw.solve_agents(grid, [(0, 0)], [(0, 3)]))
    assert [page.evaluate(LOOK, [0, time])["cell"] for time in (0.25, 0.75)] == [[0, 0], [0, 3]]


def test_cells_on_levels_are_named_by_three_numbers(show):
    page = show(mw.solve_agents(mw.Grid(walls=np.zeros((2, 3, 3), bool)), [(0, 0, 1)], [(1, 2, 0)]))
    page.mouse.click(*page.evaluate(LOOK, [0, 4])["onScreen"])
    assert page.inner_text("#followed").startswith("Agent 0 goes from (0, 0, 1) to (1, 2, 0)")
