"""The post-game summary: the one post in which the secrets come out."""

from collections.abc import Sequence

from votecount.books import Books, Phase
from votecount.counting.life import DUSK, IN_DAY, NIGHT
from votecount.errors import Refusal, listed
from votecount.reports.count import count_view
from votecount.reports.days import deaths_at, killed_view
from votecount.reports.report import Report
from votecount.resolvers.records import Table, Win
from votecount.secret_terms import secret_days
from votecount.session import Session
from votecount.sources import Request
from votecount.templates import views


def postgame_report(request: Request, winners: Sequence[str] = (), force: bool = False) -> Report:
    """Refuses while the game is undecided, unless the moderator names the winners or insists."""
    session = Session(request)
    if session.game.rules.resolver == "bang":  # its deaths follow from the turn posts, not from days and nights
        from votecount import bang

        return bang.postgame_report(session, winners, force)
    game, books = session.game, Books(session.file, session.game)
    counts = {count.day: count for count in session.counts(secrets=secret_days)} if game.rules.vote_forms else {}
    last = game.days[-1].number
    ends_at_night = bool(books.secrets.section("night", last).get("orders"))
    end = Phase(last + 1, "day") if ends_at_night else Phase(last, "night")
    table = books.table(end)
    win = books.winner(table)
    if winners:
        named = tuple(map(session.slot_named, winners))
        win = Win(f"The game goes to {listed([table.name(player) for player in named])}.", named)
    if books.roles and not force and not (win and win.over):
        cure = "If it is over, name each winner with --winner NAME, or give --force."
        raise Refusal(f"The game is not decided, and this post reveals every secret. {cure}")
    phases = []
    for worked in books.chain(end):
        number, kind = worked.phase
        deaths = deaths_at(game, number, *((IN_DAY, DUSK) if kind == "day" else (NIGHT,)))
        deaths = deaths or [killed_view(game, death) for death in worked.result.deaths if number == last]
        count = counts.get(number) if kind == "day" else None
        if deaths or (count and count.ballots) or (worked.result.log and kind == "night") or (count and count.over):
            final = count_view(session, count, secret=True) if count else None
            phases.append(views.Phase(f"{kind.title()} {number}", final, deaths, worked.result.log * (kind == "night")))
    view = views.PostgameView(
        session.title,
        win.announcement if win else "",
        [table.name(player) for player in win.winners] if win else [],
        _seats(books, table, win),
        phases,
    )
    return Report("postgame", view, session.file, session.engine)


def _seats(books: Books, table: Table, win: Win | None) -> list[views.Seat]:
    with books.located():
        roles = books.resolver.current_roles(table) if books.roles else {}
    revealed = {death.player: death.role for death in books.game.deaths}
    fates = {
        one.player: f"{table.word if one.how == 'lynched' else one.how} "
        + (f"day {one.day}" if one.night is None else f"night {one.night}")
        for one in table.dead
    }
    seats = []
    for player in books.game.players:
        dealt, role = books.roles.get(player), roles.get(player) or revealed.get(player, "")
        *earlier, holder = table.roster.holders(player)
        role = f"{dealt}, then {role}" if dealt and dealt != role else role
        seats.append(
            views.Seat(holder, earlier, role, fates.get(player, "survived"), bool(win and player in win.winners))
        )
    return seats
