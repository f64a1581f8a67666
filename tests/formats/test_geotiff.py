"""GeoTIFFs, written by tifffile with tags as the standard gives them."""

import io

import numpy as np
import pytest
import tifffile

import mazeway as mw
from mazeway.formats import read
from mazeway.formats.geotiff import to_geotiff

VALUES = np.array([[1, 9, 1], [2, 99, 3]])
PROJECTED = (1, 1, 0, 3, 1024, 0, 1, 1, 1025, 0, 1, 1, 3072, 0, 1, 32615)
POINTS = (*PROJECTED[:11], 2, *PROJECTED[12:])
DEGREES = (1, 1, 0, 2, 1024, 0, 1, 2, 2048, 0, 1, 4326)
NORTH_UP = {33550: (10, 10, 0), 33922: (0, 0, 0, 500, 900, 0)}


def matrix(a, b, d, e):
    """x = a col + b row + 500, and y = d col + e row + 900."""
    return {34264: (a, b, 0, 500, d, e, 0, 900, 0, 0, 0, 0, 0, 0, 0, 1)}


def geotiff(values=VALUES, place=NORTH_UP, keys=PROJECTED, no_data="99", **saving):
    tags = [(tag, "d", len(value), value) for tag, value in place.items()]
    tags += [(34735, "H", len(keys), keys), (42113, "s", 0, no_data)]
    file = io.BytesIO()
    tifffile.imwrite(file, values, extratags=tags, **{"photometric": "minisblack"} | saving)
    return file.getvalue()


@pytest.mark.parametrize("dtype", ["u1", "i2", "u2", "i4", "f4", "f8"])
@pytest.mark.parametrize(
    "saving",
    [{}, {"compression": "lzw"}, {"bigtiff": True, "byteorder": ">"}, {"tile": (16, 16)}],
    ids=str,
)
def test_values_are_costs_and_no_data_is_blocked(dtype, saving):
    for options in ({}, {"as_costs": True}):
        grid = read(geotiff(VALUES.astype(dtype), **saving), "a.tif", **options)
        assert grid.costs.tolist() == [[1, 9, 1], [2, np.inf, 3]]
    assert mw.solve(grid, (1, 0), (1, 2)).cost == 10 * (1 + 9 + 1 + 3)


@pytest.mark.parametrize(
    ("value", "tag"), [(np.nan, "nan"), (np.nan, "-1"), (-3.4028235e38, "-3.40282346638529e+38")]
)
def test_floating_point_no_data(value, tag):
    grid = read(geotiff(np.array([[0.5, value]], "f4"), no_data=tag), "a.tif")
    assert grid.walls.tolist() == [[False, True]]


@pytest.mark.parametrize(
    ("place", "keys", "centre"),
    [
        (NORTH_UP, PROJECTED, (525, 885)),
        (NORTH_UP, POINTS, (520, 890)),
        ({33550: (10, 4, 0), 33922: (1, 1, 0, 500, 900, 0)}, PROJECTED, (515, 898)),
        (matrix(10, 0, 0, 10), PROJECTED, (525, 915)),
        (matrix(8, 6, 6, -8), PROJECTED, (529, 903)),
    ],
    ids=["north up", "pixel is point", "oblong", "south up", "turned"],
)
def test_a_map_and_its_saved_field_lie_where_the_file_says(place, keys, centre):
    grid = read(geotiff(place=place, keys=keys), "a.tif")
    field = mw.distances(grid, [(0, 0)])
    saved = to_geotiff(grid, field)
    for each in (grid, read(saved, "field.tif")):
        assert each.to_world((1, 2)) == pytest.approx(centre)
        assert each.to_cell(*centre) == (1, 2)
    with tifffile.TiffFile(io.BytesIO(saved)) as file:
        assert file.geotiff_metadata["ProjectedCSTypeGeoKey"] == 32615
        assert np.array_equal(file.asarray(), np.where(grid.walls, np.nan, field), equal_nan=True)


def test_degrees_of_longitude_shrink_towards_the_pole():
    place = {33550: (0.001, 0.001, 0), 33922: (0, 0, 0, 10, 60.001, 0)}
    grid = read(geotiff(np.ones((2, 2)), place, DEGREES), "a.tif")
    assert mw.solve(grid, (0, 0), (1, 0)).cost == pytest.approx(111.2, abs=0.1)
    assert mw.solve(grid, (0, 0), (0, 1)).cost == pytest.approx(55.6, abs=0.1)


def test_one_of_several_bands_must_be_chosen():
    data = geotiff(np.stack([VALUES, VALUES + 1]), planarconfig="separate")
    with pytest.raises(mw.MazeError, match="2 bands"):
        read(data, "a.tif")
    assert read(data, "a.tif", layer="2").costs[0, 0] == 2


def test_a_named_wall_colour_reads_it_as_a_picture():
    grid = read(geotiff(np.array([[0, 255]], "u1")), "a.tif", wall_chars="dark")
    assert grid.walls.tolist() == [[True, False]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (geotiff(-VALUES), "cell 1,1 holds -99"),
        (geotiff(place=matrix(10, 3, 0, -10)), "not rectangles"),
        (geotiff()[:-10], "cut short"),
    ],
    ids=["negative", "sheared", "cut"],
)
def test_refusals(data, cause):
    with pytest.raises(mw.MazeError, match=cause):
        read(data, "a.tif")


def test_a_field_needs_a_place_in_the_world():
    with pytest.raises(mw.MazeError, match="has none"):
        to_geotiff(mw.Grid(walls=[[0, 0]]), [[0, 1]])


def test_a_real_elevation_model(shared):
    grid = mw.load(shared / "files/dem_3m_nodata.tif")
    assert (grid.shape, grid.walls.sum(), grid.resolution) == ((245, 574), 52119, 3)
    assert mw.solve(grid, (0, 0), (244, 132), algorithm="bfs").steps == 376
    again = read(to_geotiff(grid, mw.distances(grid, [(0, 0)])), "field.tif")
    assert again.source.frame == grid.source.frame
