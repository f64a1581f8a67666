import html
import subprocess
import sys

import pytest

import mazeway as mw


@pytest.mark.parametrize("suffix", [".txt", ".png", ".PNG", ".gif"])
@pytest.mark.parametrize("algorithm", ["wilson", "obstacles"])
@pytest.mark.parametrize("shape", [(11, 21), (41, 451), (21, 901)])
def test_a_saved_grid_loads_again(tmp_path, suffix, algorithm, shape):
    grid = mw.generate(*shape, algorithm=algorithm, seed=1)
    mw.save(grid, tmp_path / f"maze{suffix}")
    again = mw.load(tmp_path / f"maze{suffix}")
    assert again.walls.tolist() == grid.walls.tolist()
    assert (again.start, again.goals) == (grid.start, grid.goals)


def test_a_result_as_text_is_its_box(tmp_path, corridors):
    for result in (mw.solve(corridors), mw.trace(corridors)):
        mw.save(result, tmp_path / "out.txt")
        assert (tmp_path / "out.txt").read_text("utf-8") == mw.render(result) + "\n"


def test_a_page_is_the_replay(tmp_path, corridors):
    from mazeway.views.replay import replay_page

    search = mw.trace(corridors)
    mw.save(search, tmp_path / "out.html", numbers=True, speed=3)
    assert (tmp_path / "out.html").read_text("utf-8") == replay_page(search, numbers=True, speed=3)


def test_the_input_is_never_written_over(tmp_path):
    (tmp_path / "maze.txt").write_text("S.E\n")
    with pytest.raises(mw.MazeError, match="is the input"):
        mw.save(mw.trace(mw.load(tmp_path / "maze.txt")), tmp_path / "maze.txt")
    assert (tmp_path / "maze.txt").read_text() == "S.E\n"


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        ("out.jpg", {}, r"out\.jpg.*\.png"),
        ("out", {}, r"\.png"),
        ("out.txt", {"heat": True}, r"\.txt.*heat.*\.png"),
        ("out.svg", {"speed": 3}, r"\.svg.*speed.*\.gif"),
        ("out.gif", {"speed": 0}, "above 0"),
        ("out.gif", {"speed": float("nan")}, "above 0"),
        ("out.html", {"speed": "fast"}, "above 0"),
        ("out.gif", {"speed": 1e-9}, "too slow"),
        ("missing/out.png", {}, "cannot write"),
    ],
)
def test_refusals_leave_no_file(tmp_path, corridors, name, options, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.save(mw.trace(corridors), tmp_path / name, **options)
    assert not list(tmp_path.iterdir())


def test_the_path_comes_second(corridors):
    with pytest.raises(mw.MazeError, match="not Grid; what to save comes first"):
        mw.save("maze.png", corridors)


def test_subjects_that_cannot_be_saved(tmp_path, corridors):
    for shown, message in [
        (corridors, "numbers needs a search"),
        ([], "from 1 to"),
        ([mw.solve(corridors)], r"Route.*trace\(\)"),
        ("S.E", "str"),
    ]:
        with pytest.raises(mw.MazeError, match=message):
            mw.save(shown, tmp_path / "out.png", numbers=True)


def test_a_notebook_gets_pictures_and_the_player(corridors):
    from mazeway.views.replay import replay_page

    search = mw.trace(corridors)
    for shown in (corridors, search.route, search):
        assert shown._repr_png_().startswith(b"\x89PNG")
    assert html.unescape(search._repr_html_().split('srcdoc="')[1].split('"')[0]) == replay_page(
        search
    )


def test_text_boxes_load_no_picture_library():
    program = "import sys, mazeway as mw; mw.render(mw.Grid(walls=[[0]])); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"PIL", "jinja2", "rich"} & set(loaded)


def test_a_notebook_shows_a_picture_of_a_map_too_large_for_the_player(corridors, monkeypatch):
    monkeypatch.setattr("mazeway.views.replay.contents.MAX_CELLS", 34)
    trace = mw.trace(corridors)
    assert trace._repr_html_() is None
    assert trace._repr_png_().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "grid",
    [
        mw.load("example:room"),
        mw.generate(5, 5, "wilson", seed=2),
        mw.parse("S...\n..GG\n..GG"),
    ],
)
def test_a_grids_png_loads_back_exactly(grid, tmp_path):
    mw.save(grid, tmp_path / "grid.png")
    back = mw.load(tmp_path / "grid.png")
    assert back.walls.tolist() == grid.walls.tolist()
    assert (back.start, back.goals) == (grid.start, grid.goals)
