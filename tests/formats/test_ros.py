"""ROS maps, against the rules of nav2's map_io."""

import math

import numpy as np
import pytest
from PIL import Image

import mazeway as mw
from mazeway.formats import read

SETTINGS = {
    "image": "map.png",
    "resolution": "0.5",
    "origin": "[1, 2, 0]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}


@pytest.fixture
def ros_map(tmp_path):
    def write(pixels=((254, 205, 128, 0),), **changes):
        Image.fromarray(np.array(pixels, np.uint8)).save(tmp_path / "map.png")
        lines = [f"{key}: {value}" for key, value in (SETTINGS | changes).items() if value]
        (tmp_path / "map.yaml").write_text("\n".join(lines))
        return tmp_path / "map.yaml"

    return write


@pytest.mark.parametrize(
    ("changes", "walls"),
    [
        ({}, [0, 1, 1, 1]),
        ({"free_thresh": "0.25"}, [0, 0, 1, 1]),
        ({"free_thresh": "'2.5e-1'", "mode": '"Trinary"', "extra": "[1]"}, [0, 0, 1, 1]),
        ({"negate": "true"}, [1, 1, 1, 0]),
        ({"negate": "\t1\t# inverted"}, [1, 1, 1, 0]),
        ({"negate": "1"}, [1, 1, 1, 0]),
        ({"mode": "SCALE"}, [0, 0, 0, 1]),
        ({"mode": "raw", "pixels": [[0, 99, 100, 101]]}, [0, 0, 1, 1]),
        ({"pixels": [[[254, 255], [254, 254]]]}, [0, 1]),
        ({"mode": "raw", "pixels": [[[0, 255], [0, 0]]]}, [0, 0]),
        ({"pixels": [[204, 203]], "free_thresh": "0.2"}, [0, 1]),
    ],
)
def test_occupancy(ros_map, changes, walls):
    assert mw.load(ros_map(**changes)).walls.tolist() == [walls]


def test_unknown_space_can_be_opened(ros_map):
    assert mw.load(ros_map(), free_chars="unknown").walls.tolist() == [[0, 0, 0, 1]]


def test_graded_cells_cost_more(ros_map):
    assert mw.load(ros_map([[0, 50, 100]], mode="raw")).costs.tolist() == [[1, 6, np.inf]]


def test_world_coordinates(ros_map):
    grid = mw.load(ros_map([[254] * 3] * 2, origin=f"[1, 2, {math.pi / 2}]"))
    assert grid.resolution == 0.5
    assert grid.to_world((0, 2)) == pytest.approx((1 - 0.75, 2 + 1.25))
    assert grid.to_cell(0.25, 3.25) == (0, 2)


def test_both_files_are_recorded_and_endpoints_are_needed(ros_map):
    path = ros_map()
    grid = mw.load(path)
    assert grid.source.files == (str(path), str(path.with_suffix(".png")))
    with pytest.raises(mw.MazeError, match="no start"):
        mw.solve(grid)


@pytest.mark.parametrize("stale", ["/home/me/maps/map.png", "C:\\maps\\map.png"])
def test_a_moved_image_is_found_beside_the_yaml(ros_map, stale):
    grid = mw.load(ros_map(image=stale))
    assert grid.walls.tolist() == [[0, 1, 1, 1]]
    assert "the image is 'map.png' beside the YAML" in grid.source.notes


def test_the_image_alone_is_not_taken_for_a_maze(ros_map):
    image = ros_map([[254, 205, 0]]).with_suffix(".png")
    with pytest.raises(mw.MazeError, match=r"open its \.yaml"):
        mw.load(image)
    assert mw.load(image, cell_size=1).walls.tolist() == [[0, 0, 1]]


def test_an_upload_reaches_no_other_file(ros_map, tmp_path):
    path = ros_map(image=tmp_path / "map.png")
    assert mw.load(path).shape == (1, 4)
    with pytest.raises(mw.MazeError, match="separate file"):
        read(path.read_bytes(), str(path))


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"image": "gone.pgm"}, r"its image: cannot read .*gone\.pgm"),
        ({"image": "map.yaml"}, "its image .*damaged"),
        ({"image": "."}, "folder"),
        ({"resolution": None}, "'resolution' is missing"),
        ({"resolution": "0"}, "above 0"),
        ({"resolution": "0,05"}, "must be a number"),
        ({"origin": "[0, 0]"}, "three numbers"),
        ({"origin": "[0, .nan, 0]"}, "must be a number"),
        ({"origin": "[0, 0"}, "damaged"),
        ({"negate": "maybe"}, "'negate'"),
        ({"mode": "binary"}, "'mode'"),
        ({"free_thresh": "0.9"}, "'free_thresh'"),
    ],
)
def test_refusals(ros_map, changes, message):
    with pytest.raises(mw.MazeError, match=message):
        mw.load(ros_map(**changes))


@pytest.mark.parametrize("yaw", ["nan", "-nan", ".nan"])
def test_what_old_savers_and_opencv_write(ros_map, yaw):
    path = ros_map(origin=f"[1, 2, {yaw}]")
    path.write_text("%YAML:1.0\n---\n" + path.read_text())
    assert mw.load(path).to_world((0, 0)).tolist() == [1.25, 2.25]


def test_a_note_says_when_saved_unknown_space_is_free(ros_map):
    assert "grey 205" in " ".join(mw.load(ros_map(free_thresh="0.25")).source.notes)
    assert "grey 205" not in " ".join(mw.load(ros_map()).source.notes)
