"""Games and progress as files, to keep or to carry to another browser."""

from collections.abc import Callable

from carrom import _json
from carrom._game import reading
from carrom._game.game import game_on
from carrom._letters import cut
from carrom._text import say
from carrom._ui.session.activities.practice import Practice
from carrom._ui.session.session import Session
from carrom._ui.storage.boards import BoardHistory
from carrom._ui.storage.documents import Daily, Puzzles, Streaks

_PROGRESS = _json.Format("progress")  # its parts have versions of their own


def progress_text(session: Session) -> str:
    streaks, puzzles = session.saving.streaks.stored.value, session.practising.puzzles.value
    parts = {"streaks": streaks, "puzzles": puzzles, "daily": session.days.stored.value}
    parts["boards"] = session.reporting.record.value
    return _json.dumps(_PROGRESS.header() | {name: part.data() for name, part in parts.items()})


def open_file(session: Session, name: str, content: bytes, then: Callable[[], object]) -> None:
    """Open either kind of file. A bad one changes nothing. `then` follows a game's opening."""
    try:
        data = _json.parse(content)
        if _PROGRESS.names(data):
            _open_progress(session, _PROGRESS.read(data))
            return
        game = game_on(reading.from_data(data))
    except ValueError as error:
        refuse(session, name, error)
        return

    def opened() -> None:
        session.dialogs.confirm(say("file.opened", name=_short(name)))
        then()

    session.dialogs.dismiss()
    if game.rules is None:
        session.gate.open(Practice(game), opened)
    else:
        session.games.open_game(game, opened)


def refuse(session: Session, name: str, why: ValueError) -> None:
    session.dialogs.warn(say("file.refused", name=_short(name), why=_json.in_plain_words(why)))


def _short(name: str) -> str:
    return name if len(name) <= 40 else f"{cut(name, 39)}…"


def _open_progress(session: Session, data: _json.Data) -> None:
    streaks = Streaks.from_data(_json.field(data, "streaks"))
    puzzles = Puzzles.from_data(_json.field(data, "puzzles"))
    days = Daily.from_data(data["daily"]) if "daily" in data else Daily()
    boards = BoardHistory.from_data(data["boards"]) if "boards" in data else BoardHistory()
    session.reporting.record.change(lambda ours: ours.merged(boards))
    session.days.stored.change(lambda ours: ours.merged(days))
    session.saving.streaks.stored.change(lambda ours: ours.merged(streaks))
    session.practising.puzzles.change(lambda ours: ours.merged(puzzles))
    session.dialogs.confirm(say("file.progress_added"))
