"""The names in `mazeway`, some of which are loaded on first use."""

import inspect
import re
import subprocess
import sys

import pytest

import mazeway as mw


def test_a_fresh_process_lists_and_imports_every_name():
    program = (
        "import mazeway; assert set(mazeway.__all__) <= set(dir(mazeway));"
        "from mazeway import *; print(generate(5, 5).shape, tour.__name__)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "(5, 5) tour\n"


def test_an_unknown_name_is_an_attribute_error():
    with pytest.raises(AttributeError, match="'mazeway' has no attribute 'solv'"):
        _ = mw.solv


def test_help_shows_short_names_in_every_signature():
    values = [getattr(mw, name) for name in mw.__all__] + [mw.Grid.__init__]
    values += [value for name, value in vars(mw.Grid).items() if not name.startswith("_")]
    for function in filter(inspect.isfunction, values):
        assert not re.search(r"\b(numpy|typing|mazeway)\.", str(inspect.signature(function)))
