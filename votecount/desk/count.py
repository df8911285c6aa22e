"""The count: the wagons, the clock and the post."""

from flask import Blueprint, render_template, request

from votecount.counting.count import Count
from votecount.desk.state import Reading
from votecount.desk.web import action, asked, desk, text
from votecount.files.game_file import SECRETS_FILE
from votecount.reports.count import count_view
from votecount.reports.private import mod_count_report
from votecount.reports.report import Report
from votecount.session import Scope

page = Blueprint("count", __name__)


def scope_asked() -> Scope:
    return Scope(asked("day"), request.args.get("at") or None)


def count_asked(reading: Reading) -> Count:
    scope = scope_asked()
    return reading.count if reading.count and scope == Scope() else reading.session.count(scope)


@page.get("/count")
def show() -> str:
    reading = desk().reading()
    session, count = reading.session, count_asked(reading)
    report = Report("count", count_view(session, count), session.file, session.engine)
    past = bool(scope_asked().as_of) or count.day != session.game.days[-1].number
    ends = None
    bell = count.run_off_at if count.outcome.state == "open" and count.run_off_at else count.deadline
    if bell and count.now and reading.live and not (past or reading.outage or desk().request.offline):
        ends = round(reading.read_at + (bell - count.now).total_seconds())  # the forum's clock may differ from ours
    secrets = desk().path.with_name(SECRETS_FILE).exists()
    return render_template("count.html", reading=reading, report=report, past=past, ends=ends, secrets=secrets)


@page.get("/count/true")
def true() -> str:
    reading = desk().reading()
    return render_template(
        "true_count.html", reading=reading, view=mod_count_report(reading.session, scope_asked()).view
    )


@action(page, "/check")
def check() -> str:
    reading = desk().check_now(fresh=bool(text("fresh")))
    return "" if reading.outage else "Every page was read again." if text("fresh") else "The thread is up to date."
