"""A game as each version of the formats stored it. Every later release must open it whole."""

import shutil
from pathlib import Path

import pytest

from tests.cli import data, run, votes

STORED = sorted((Path(__file__).parents[1] / "fixtures" / "formats").iterdir())


@pytest.fixture(params=STORED, ids=lambda folder: f"format {folder.name}", autouse=True)
def stored(request, tmp_path, monkeypatch):
    shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)
    monkeypatch.setenv("VOTECOUNT_HOME", str(tmp_path))


def test_the_game_file():
    assert data("--offline", "--day", 1)["outcome"]["eliminated"] == ["Gus"]
    count = data("--offline")
    assert (count["alive"], votes(count)) == (["Ann", "Cy", "Dee", "Eve", "Fay"], ["Ann > Dee"])


def test_the_archive():
    edits = data("edits", "--offline")["edits"]
    assert [(one["author"], one["deleted"], one["changes"]) for one in edits] == [
        ("Ann", False, [["Eve", "Dee"]]),
        ("Fay", True, [["Hm.", ""]]),
    ]


def test_the_recorded_night_and_what_it_carries():
    night = data("night", "--night", 1)
    assert (night["recorded"], night["messages"]["Ann"]) == (True, ["Your target is Evil."])
    assert [death["player"] for death in data("night", "--night", 4)["deaths"]] == ["Eve"]  # the Pyro's fire


def test_undo_and_the_seed():
    recorded = data("night", "--night", 1)
    run("undo")
    again = data("night", "--night", 1)
    assert (again["recorded"], again["draws"]) == (False, recorded["draws"])
    assert recorded["draws"]
