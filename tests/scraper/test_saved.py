from email.message import EmailMessage
from pathlib import Path

import pytest

from tests.board import ENGINES, Board
from tests.scraper.reading import chatter, ids, read, settings
from tests.skins import LOGIN_PAGE
from votecount.scraper.post import Gap, ReadError
from votecount.scraper.source import export_lines, post_id_in, same_thread, split


@pytest.fixture
def board():
    with Board("phpbb3", chatter(45)) as board:
        yield board


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "pages"


@pytest.mark.parametrize("engine", [engine for engine in ENGINES if engine != "discourse"])
def test_saved_pages_are_put_in_order_whatever_their_names(engine, folder):
    with Board(engine, chatter(35)) as board:
        for path, name in zip(board.save(folder), "dbca", strict=True):
            Path(path).rename(folder / f"{name}.htm")
    (folder / "a_files").mkdir()
    thread = read(folder)
    assert (ids(thread), thread.gaps, thread.now) == (board.ids, (), board.posts[-1].time)


def test_missing_pages_are_gaps_and_the_numbers_stay_right(board, folder):
    thread = read(*board.save(folder, [4, 2]))
    assert thread.gaps == (Gap(0, 1, 1), Gap(10, 3, 3), Gap(20, 5, 5))
    assert [post.number for post in thread.posts] == [*range(11, 21), *range(31, 41)]


def test_a_page_saved_before_it_filled_up_leaves_a_gap(board, folder):
    board.save(folder)
    for post in chatter(8):
        board.add(*post)
    board.save(folder, [6])
    assert read(folder).gaps == (Gap(45, 5, 5),)
    (folder / "page 5 (1).html").write_bytes(board.page(5))
    thread = read(folder)
    assert (ids(thread), thread.gaps) == (board.ids, ())


def test_a_deletion_between_two_savings_leaves_a_gap_where_the_forum_shows_a_total(board, folder):
    board.save(folder, [1, 2])
    board.delete("1003")
    board.save(folder, [3, 4, 5])
    assert read(folder).gaps == (Gap(20, 2, 2),)


def test_pages_saved_in_two_sizes_leave_a_gap(board, folder):
    board.save(folder, [1])
    board.per_page = 25
    board.save(folder, [2])
    assert read(folder).gaps[0] == Gap(10, 1, 1)


def test_a_page_that_breaks_off_leaves_a_gap(board, folder):
    board.save(folder)
    (folder / "page 2.html").write_bytes(board.page(2).partition(b'<div id="p1016"')[0])
    thread = read(folder)
    assert thread.gaps == (Gap(15, 2, 2),)
    assert "page 2.html breaks off" in thread.notes[0]


def test_a_login_page_is_left_out_of_a_folder_and_refused_by_itself(board, folder):
    board.save(folder)
    (folder / "page 3.html").write_text(LOGIN_PAGE, "utf-8")
    thread = read(folder)
    assert thread.gaps == (Gap(20, 3, 3),)
    assert "page 3.html was left out" in thread.notes[0]
    with pytest.raises(ReadError, match=r"page 3\.html cannot be read.*login"):
        read(folder / "page 3.html")


def test_a_browser_s_single_file_is_read(tmp_path):
    with Board("phpbb3", chatter(5)) as board:
        message = EmailMessage()
        message.add_related(board.page(1), "text", "html", cte="quoted-printable")
    (tmp_path / "game.mhtml").write_bytes(message.as_bytes())
    assert [post.author for post in read(tmp_path / "game.mhtml").posts] == [post.author for post in board.posts]


def test_an_empty_folder_and_a_huge_file(folder):
    folder.mkdir()
    with pytest.raises(ReadError, match="holds no saved pages"):
        read(folder)
    (folder / "huge.html").write_bytes(bytes(20_000_001))
    with pytest.raises(ReadError, match="limit of 20 MB"):
        read(folder)


def test_sources_are_split_into_threads(board, folder, tmp_path):
    first = board.save(folder, [1, 2])
    assert split([str(folder)]) == [[str(folder)]]
    second = folder / "second.html"
    second.write_bytes(board.page(1).replace(b"t=4711", b"t=4712"))
    assert split([board.url, str(folder), "day3.jsonl"]) == [[board.url], first, [str(second)], ["day3.jsonl"]]
    with pytest.raises(ReadError, match="different threads"):
        read(folder)


def test_the_same_thread_is_known_by_any_link_its_pages_and_its_export(board, folder, tmp_path):
    board.save(folder)
    export = tmp_path / "game.jsonl"
    export.write_text("\n".join(export_lines(read(folder))), "utf-8")
    for source in (board.page_url(3), str(folder), str(folder / "page 2.html"), str(export)):
        assert same_thread(board.url, source, settings())
        assert not same_thread(board.url.replace("t=4711", "t=4712"), source, settings())
    link = board.post_url("1020")
    assert (post_id_in(link), same_thread(board.url, link, settings()), board.requests) == ("1020", False, [])
    read(board.url)
    assert same_thread(board.url, link, settings())
