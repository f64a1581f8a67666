import re
import sys
import tomllib
from pathlib import Path

import pytest

from mazeway import MazeError
from mazeway.extras import PACKAGES, require


def test_a_missing_library_gives_its_install_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "cv2", None)
    with pytest.raises(
        MazeError, match=r"^reading a photo .*: pip install opencv-python-headless$"
    ):
        require("cv2", "reading a photo")


def test_every_extra_is_in_all_and_has_an_install_command():
    project = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    assert extras.pop("all") == [f"mazeway[{','.join(extras)}]"]
    named = {re.split("[>=]", line)[0] for lines in extras.values() for line in lines}
    assert named <= set(PACKAGES.values())
