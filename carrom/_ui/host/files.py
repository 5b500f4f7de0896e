"""Games and progress as files, to keep or to carry to another browser."""

from carrom import _json
from carrom._game import record
from carrom._game.game import Game
from carrom._ui.host.activities import Practice
from carrom._ui.host.host import Host
from carrom._ui.keeping.documents import Puzzles, Streaks

_PROGRESS = "progress", 1


def progress_text(host: Host) -> str:
    parts = {"streaks": host.streaks.value.data(), "puzzles": host.puzzles.value.data()}
    return _json.dumps(_json.header(*_PROGRESS) | parts)


def open_file(host: Host, name: str, content: bytes) -> None:
    """Open either kind of file. A bad one changes nothing."""
    try:
        data = _json.parse(content)
        if isinstance(data, dict) and data.get("format") == _json.header(*_PROGRESS)["format"]:
            _open_progress(host, _json.document(data, *_PROGRESS))
        else:
            _open_game(host, Game.from_json(content))
    except ValueError as error:
        refuse(host, name, record.cause(error))


def refuse(host: Host, name: str, why: str) -> None:
    host.notices.say(f"Cannot open {name[:80]}: {why}.")


def _open_progress(host: Host, data: object) -> None:
    streaks = Streaks.from_data(_json.field(data, "streaks"))
    puzzles = Puzzles.from_data(_json.field(data, "puzzles"))
    host.streaks.change(lambda ours: ours.merged(streaks))
    host.puzzles.change(lambda ours: ours.with_solved(*puzzles.solved))
    host.notices.say("The file’s streaks and puzzles are added; whatever was better here stays.")


def _open_game(host: Host, game: Game) -> None:
    if game.rules is None:
        host.begin(Practice(game))
    else:
        game._note_help()  # a file may have been edited
        host.open_game(game)
