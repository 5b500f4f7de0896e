"""The Game sheet: a new game, undo, replay, the score card, the streaks and files."""

from functools import partial

from carrom._bot.bot import LEVELS
from carrom._pictures.report import progress_svg
from carrom._text import say
from carrom._ui.page import room, transfers
from carrom._ui.page.page import Page
from carrom._ui.page.panel import Widget, held_while, paragraphs
from carrom._ui.page.scoreboard import score_card, stroke_list, table
from carrom._ui.session.names import markup
from carrom._ui.session.saving import Claim
from carrom._ui.session.session import Session
from carrom._ui.storage.boards import MOST_BOARDS
from carrom._ui.turns.controller import Phase

_BOARDS_DRAWN = 40


def contents(page: Page) -> list[Widget]:
    session, panel = page.session, page.panel
    games, navigator, saving = session.games, session.navigator, session.saving

    def is_moving() -> bool:
        return session.turns.phase is Phase.MOVING

    def can_resume() -> bool:
        return saving.claim is Claim.SET_ASIDE and saving.saved.exists

    def which_game() -> str:
        log = navigator.local_game.log
        score = session.names.score_line(log.state)
        return markup(say("file.which", score=score, count=log.step.plays))

    back = panel.button(say("button.back_to_game"), page.closing(session.gate.back_to_game))
    resume = panel.button(
        say("button.resume"), page.closing(lambda: session.gate.back_to_game(then=saving.resume))
    )
    discard = panel.button(say("button.discard"), session.discard_damaged)
    return [
        panel.box(
            "row",
            panel.button(
                say("button.new_game"), lambda: page.draft_game(navigator.local_game.setup)
            ),
            panel.button(
                say("button.undo"),
                page.closing(games.undo),
                enabled=lambda: navigator.current.can_undo,
            ),
            panel.button(
                say("button.replay"),
                page.closing(session.replay),
                enabled=lambda: navigator.local_game.log.step.plays,
            ),
        ),
        *room.entrance(page),
        panel.when(lambda: navigator.aside, back),
        panel.when(can_resume, resume),
        panel.when(lambda: session.damaged, discard),
        panel.box(
            "row",
            panel.button(
                say("button.save_game"),
                lambda: saving.export(partial(transfers.save, page, "game")),
            ),
            panel.button(say("button.save_progress"), lambda: transfers.save_progress(page)),
            page.files,
        ),
        panel.html("quiet", held_while(is_moving, which_game)),
        panel.html("table", held_while(is_moving, lambda: score_card(session) + _streaks(session))),
        panel.html("report", held_while(is_moving, lambda: _progress(session))),
        panel.html("strokes", lambda: stroke_list(session)),
    ]


def _streaks(session: Session) -> str:
    streaks, boards = session.saving.streaks.stored.value, session.reporting.record.value.finished

    def row(level: str) -> tuple[object, ...]:
        wins = [board.won for board in boards if board.level == level]
        return say(f"level.{level}"), f"{sum(wins)}/{len(wins)}", *streaks.against(level)[:2]

    heads = [say(f"streak.table.{name}") for name in ("title", "won", "now", "best")]
    left_out = f'<p class="carrom-quiet">{say("streak.table.left_out", most=MOST_BOARDS)}</p>'
    return table(heads, list(map(row, LEVELS))) + left_out


def _progress(session: Session) -> str:
    if not (boards := session.reporting.record.value.finished[-_BOARDS_DRAWN:]):
        return ""
    shares = [board.taken / board.chances if board.chances else None for board in boards]
    picture = progress_svg(shares, [board.won for board in boards], say("report.progress"))
    return picture + paragraphs([say("report.progress_key")])
