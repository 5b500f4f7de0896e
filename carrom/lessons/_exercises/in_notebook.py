"""What a student's notebook keeps of their answers and clips (docs/formats.md).

A verdict is an output of its own, which `carrom mark` reads. Running a box's cell again makes a new
box, so what was typed is also in the kernel's memory, and in a hidden file beside the notebook. So
it outlives Run All, a restart, and a move to another computer.
"""

import contextlib
import json
import os
import random
import secrets
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from IPython.core.getipython import get_ipython
from IPython.display import display

from carrom import _json
from carrom._ui.runtime.scheduler import log
from carrom.lessons._exercises.cell_code import code_behind
from carrom.lessons._exercises.question import Numbers, Question
from carrom.lessons._exercises.verdict import Verdict

MEDIA_TYPE, RECORD = "application/vnd.carrom.verdict+json", _json.Format("verdict")
TYPED = "carrom_typed"  # in the metadata of a box's output, with the exercise's id and the text
LAB_TYPE = "application/vnd.carrom.clips+json"  # of an output: a lab's record, by the lab's id
_BESIDE = _json.Format("typed")


def record_of(verdict: Verdict, numbers: Numbers, code: Sequence[str] = ()) -> _json.Data:
    return RECORD.header() | verdict.data() | {"numbers": dict(numbers), "code": list(code)}


def wording(versions: Sequence[Question], own: Question) -> str:
    """A built-in question's words are in the notebook, with the names of the numbers that vary."""
    varied = (n for n, it in own.numbers.items() if any(q.numbers[n] != it for q in versions))
    listed = ", ".join(f"{name} = {own.numbers[name]:.10g}" for name in varied)
    return own.text or (listed and f"Your numbers: {listed}.")


def say_aloud(line: str) -> None:
    """Print it, whatever the output can encode."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(line.encode(encoding, "replace").decode(encoding))


def tell(verdict: Verdict, numbers: Numbers) -> None:
    """Print its sentence, and leave the verdict in the notebook beside that."""
    say_aloud(verdict.sentence)
    shell = get_ipython()
    if hasattr(shell, "kernel"):
        record = record_of(verdict, numbers, _running_code(shell))
        display({MEDIA_TYPE: record, "text/plain": ""}, raw=True)  # type: ignore[no-untyped-call]


def _running_code(shell: Any) -> list[str]:
    request = shell.kernel.get_parent() if hasattr(shell.kernel, "get_parent") else {}
    if not (cell := request.get("content", {}).get("code")):
        return []
    history = shell.history_manager.input_hist_raw
    return code_behind(cell, history[:-1] if history[-1].strip() == cell.strip() else history)


@dataclass
class _Kept:
    """Each is by the exercise's id, or the lab's."""

    notebook: Path
    answers: dict[str, str] = field(default_factory=dict)
    numbers: dict[str, Numbers] = field(default_factory=dict)
    labs: dict[str, object] = field(default_factory=dict)

    @property
    def beside(self) -> Path:
        return self.notebook.with_name(f".{self.notebook.name}.answers")

    def write(self) -> None:
        if self.notebook.is_file():
            data = {"answers": self.answers, "numbers": self.numbers, "labs": self.labs}
            try:
                self.beside.write_text(_json.dumps(_BESIDE.header() | data))
            except OSError as error:
                log.warning("Carrom cannot keep the answers beside %s: %s", self.notebook, error)


@cache
def _kept() -> _Kept:
    """From whichever file was written last: a notebook that was copied in brings its own."""
    # A kernel starts in its notebook's folder.
    kept = _Kept(Path(Path(os.environ.get("JPY_SESSION_NAME", "")).name).absolute())
    with contextlib.suppress(OSError, ValueError, KeyError, TypeError, AttributeError):
        newest = max(filter(Path.is_file, (kept.notebook, kept.beside)), key=os.path.getmtime)
        data = json.loads(newest.read_bytes())
        if newest == kept.beside:
            kept.answers.update(_BESIDE.read(data)["answers"])
            kept.numbers.update(data.get("numbers", {}))
            kept.labs.update(data.get("labs", {}))
            return kept
        for output in (it for cell in data["cells"] for it in cell.get("outputs", ())):
            kept.answers.update(filter(None, [output.get("metadata", {}).get(TYPED)]))
            kept.labs.update(output.get("data", {}).get(LAB_TYPE, {}))
            if (record := output.get("data", {}).get(MEDIA_TYPE)) and record["typed"]:
                kept.numbers[record["exercise"]] = record["numbers"]
    return kept


@cache
def _student() -> str:
    """Not in the notebook or its folder, as a teacher gives the same ones to everybody."""
    with contextlib.suppress(ImportError, OSError):  # in a browser's Python, or with no home
        from jupyter_core.paths import jupyter_data_dir

        path = Path(jupyter_data_dir(), "carrom", "student")
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(secrets.token_hex(8))
        return path.read_text()
    return ""


def own_version(questions: Sequence[Question]) -> Question:
    """The one that this student has answered, or else the one that is drawn for them."""
    if len(questions) == 1:
        return questions[0]
    id_, kept = questions[0].id, _kept()
    answered = (it for it in questions if it.numbers == kept.numbers.get(id_))
    drawn = random.Random(f"{_student()} {kept.notebook.parent} {id_}").choice(questions)
    return next(answered, drawn)


def recall(question: Question) -> str:
    kept = _kept()
    is_the_same = kept.numbers.get(question.id, question.numbers) == question.numbers
    return str(kept.answers.get(question.id, "")) if is_the_same else ""


def keep(question: Question, typed: str) -> None:
    kept = _kept()
    kept.answers[question.id], kept.numbers[question.id] = typed, question.numbers
    kept.write()


def recall_lab(id_: str) -> object:
    return _kept().labs.get(id_)


def keep_lab(id_: str, record: _json.Data) -> None:
    _kept().labs[id_] = record
    _kept().write()
