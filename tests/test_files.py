"""Writing files safely."""

import os

import pytest

from mazeway import MazeError
from mazeway.files import write_atomically


def test_a_file_is_replaced_whole_and_keeps_its_mode(tmp_path):
    target = tmp_path / "out"
    target.write_bytes(b"old")
    target.chmod(0o600)
    mode = target.stat().st_mode
    write_atomically(target, b"new")
    assert (target.read_bytes(), target.stat().st_mode) == (b"new", mode)
    assert list(tmp_path.iterdir()) == [target]


def test_the_input_is_safe_under_another_name(tmp_path):
    maze, alias = tmp_path / "maze", tmp_path / "alias"
    maze.write_bytes(b"maze")
    alias.hardlink_to(maze)
    with pytest.raises(MazeError, match="is the input"):
        write_atomically(alias, b"picture", [str(maze)])
    assert alias.read_bytes() == b"maze"


@pytest.mark.parametrize("name", [".", "missing/out"])
def test_an_impossible_path_is_a_clear_error(tmp_path, name):
    with pytest.raises(MazeError, match="cannot write"):
        write_atomically(tmp_path / name, b"")
    assert not list(tmp_path.iterdir())


def test_a_read_only_file_is_left_alone(tmp_path):
    target = tmp_path / "out"
    target.write_bytes(b"old")
    target.chmod(0o444)
    with pytest.raises(MazeError, match="read-only"):
        write_atomically(target, b"new")
    assert target.read_bytes() == b"old"


def test_the_draft_of_a_private_file_is_private(tmp_path, monkeypatch):
    target, modes = tmp_path / "out", []
    target.touch(0o600)
    monkeypatch.setattr(os, "fsync", lambda draft: modes.append(os.fstat(draft).st_mode & 0o777))
    write_atomically(target, b"secret")
    assert modes == [0o600]
