"""The worked cases, captured boards and real pages that are kept outside the project."""

import json
import os
import shlex
import subprocess
import sys

import pytest

from tests.shared import SHARED, needs_shared

pytestmark = [needs_shared, pytest.mark.slow]


def script(path):
    environment = {
        **os.environ,
        "VOTECOUNT": shlex.join([sys.executable, "-m", "votecount"]),
        "PYTHONDONTWRITEBYTECODE": "1",
    }
    return subprocess.run([sys.executable, SHARED / path], env=environment, capture_output=True, text=True)


@pytest.mark.parametrize("path", ["cases/run.py", "boards/check.py"])
def test_every_check_holds(path):
    done = script(path)
    assert done.returncode == 0, done.stdout


def test_every_real_page_is_read_rightly():
    done = script("pages/score.py")
    score = json.loads(done.stdout.splitlines()[-1])
    assert score["pages_right"] == score["pages"], done.stdout
