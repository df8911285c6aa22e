import pytest

from votecount.scraper.web import forum


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr(forum, "PAUSES", (0, 0, 0))


@pytest.fixture
def one_at_a_time(monkeypatch):
    """For a fixed order of requests, and for vcrpy, which loses requests that overlap."""
    monkeypatch.setattr(forum, "IN_FLIGHT", 1)
