"""Recorded reads of the loopback board, replayed with every connection refused.

To record one again, delete it from fixtures/cassettes/ and run this file with RECORD_CASSETTES=1.
"""

import os
import socket
from contextlib import nullcontext
from pathlib import Path

import pytest
import vcr

from tests.board import MAIN_ENGINES, Board, Reply
from tests.scraper.reading import chatter, read

CASSETTES = Path(__file__).resolve().parents[2] / "fixtures" / "cassettes"
PORT = 18471
POSTS = chatter(22)


def without_cookies(response):
    """vcrpy's own filter sees only the request's headers."""
    headers = {name: value for name, value in response["headers"].items() if name.lower() != "set-cookie"}
    return {**response, "headers": headers}


def board_to_record(engine):
    board = Board(engine, POSTS, per_page=5, port=PORT)
    board.login = "key=s3cret"

    def with_a_cookie(request):
        reply = board.answer(request)
        return Reply(reply.status, reply.body, {**reply.headers, "Set-Cookie": "visit=s3cret"})

    board.fault = with_a_cookie
    return board


@pytest.mark.parametrize("engine", MAIN_ENGINES)
def test_a_first_read_and_a_recount_make_exactly_the_recorded_requests(engine, one_at_a_time, monkeypatch):
    path = CASSETTES / f"{engine}.yaml"
    recording = "RECORD_CASSETTES" in os.environ and not path.exists()
    if not recording:
        monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("the network was used"))
    jar = Path("cookies.txt")
    jar.write_text("127.0.0.1\tFALSE\t/\tFALSE\t0\tkey\ts3cret\n", "utf-8")
    link = f"http://127.0.0.1:{PORT}/{'viewtopic' if engine.startswith('phpbb') else 'showthread'}.php?t=4711"
    recorder = vcr.VCR(
        record_mode="once" if recording else "none", filter_headers=["cookie"], before_record_response=without_cookies
    )
    with board_to_record(engine) if recording else nullcontext(), recorder.use_cassette(path) as cassette:
        threads = [read(link, cookies=jar), read(link, cookies=jar)]
    for thread in threads:
        assert [(post.author, post.body.text) for post in thread.posts] == POSTS
        assert thread.engine == engine
    assert recording or cassette.all_played
    assert "cookie" not in path.read_text("utf-8").lower()
