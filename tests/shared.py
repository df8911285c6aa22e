"""Real pages and games, which belong to other people and are kept outside the project."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"
needs_shared = pytest.mark.skipif(not SHARED.is_dir(), reason="the real pages and games in ../shared are absent")
