import os
import stat

import pytest

from tests.board import ENGINES, Board, Reply
from tests.scraper.reading import chatter, home, ids, read
from votecount.scraper.post import ReadError

ELSEWHERE = ".bank.example\tTRUE\t/\tTRUE\t0\ttoken\tnot-for-the-forum"


@pytest.fixture
def jar(tmp_path):
    path = tmp_path / "cookies.txt"
    lines = ["# Netscape HTTP Cookie File", ELSEWHERE, "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tkey\ts3cret"]
    path.write_text("\n".join(lines) + "\n", "utf-8")
    return path


@pytest.fixture
def board():
    with Board("phpbb3", chatter(35)) as board:
        board.login = "key=s3cret"
        yield board


@pytest.mark.parametrize("engine", ENGINES)
def test_a_login_wall_is_named_and_cookies_pass_it(engine, jar):
    with Board(engine, chatter(35)) as board:
        board.login = "key=s3cret"
        with pytest.raises(ReadError, match="--cookies"):
            read(board.url)
        board.requests.clear()
        assert ids(read(board.url, cookies=jar)) == board.ids
        assert {request.headers["Cookie"] for request in board.requests} == {"key=s3cret"}
    assert not any(b"s3cret" in path.read_bytes() for path in home().iterdir())


def test_a_login_that_has_run_out_says_what_to_do(board, jar):
    read(board.url, cookies=jar)
    board.login = "key=other"
    with pytest.raises(ReadError, match=r"in spite of the cookies.*--user-agent") as refusal:
        read(board.url, cookies=jar)
    assert "s3cret" not in str(refusal.value)


def test_a_renewed_cookie_is_written_back_even_if_the_read_then_fails(board, jar):
    def renew_then_fail(request):
        board.login = "key=renewed"
        return Reply(400) if board.requests[1:] else Reply(200, board.page(1), {"Set-Cookie": "key=renewed; Path=/"})

    board.fault = renew_then_fail
    with pytest.raises(ReadError):
        read(board.url, cookies=jar)
    board.fault = lambda request: None
    assert ids(read(board.url, cookies=jar)) == board.ids
    assert ELSEWHERE in jar.read_text("utf-8").splitlines()
    assert "s3cret" not in jar.read_text("utf-8")


@pytest.mark.skipif(os.name == "nt", reason="Windows has no permission bits")
def test_the_jar_and_the_archive_are_for_their_owner_alone(board, jar):
    jar.chmod(0o644)
    read(board.url, cookies=jar)
    assert {stat.S_IMODE(path.stat().st_mode) for path in (jar, home() / "archive.sqlite")} == {0o600}


def test_cookies_do_not_follow_a_redirect_to_another_site(board, jar):
    with Board("phpbb3", chatter(15)) as other:
        board.fault = lambda request: Reply(302, headers={"Location": other.url})
        read(board.url, cookies=jar)
        assert [request.headers.get("Cookie") for request in other.requests] == [None] * len(other.requests) != []


def test_the_user_agent_can_be_the_browser_s(board, jar):
    read(board.url, cookies=jar, user_agent="Mozilla/5.0 (Windows NT 10.0)")
    assert {request.headers["User-Agent"] for request in board.requests} == {"Mozilla/5.0 (Windows NT 10.0)"}
    with pytest.raises(ReadError, match="User-Agent"):
        read(board.url, user_agent="“Mozilla”")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_jar_saved_by_notepad(board, jar, encoding):
    jar.write_bytes(jar.read_text("utf-8").replace("\n", "\r\n").encode(encoding))
    assert ids(read(board.url, cookies=jar)) == board.ids


def test_a_forum_on_a_host_with_no_dot_in_its_name(board, jar):
    jar.write_text("localhost\tFALSE\t/\tFALSE\t0\tkey\ts3cret\n", "utf-8")
    assert ids(read(board.url.replace("127.0.0.1", "localhost"), cookies=jar)) == board.ids


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('[{"name": "key", "value": "s3cret"}]', "line 1"),
        (ELSEWHERE, "no cookie for 127.0.0.1"),
        (None, "cannot be read"),
    ],
)
def test_a_useless_jar_is_refused_without_being_quoted(board, jar, text, words):
    jar.write_text(text, "utf-8") if text else jar.unlink()
    with pytest.raises(ReadError, match=words) as refusal:
        read(board.url, cookies=jar)
    assert "s3cret" not in str(refusal.value)
    assert board.requests == []
