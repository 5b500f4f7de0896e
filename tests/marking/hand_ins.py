"""Makes hand-ins, and marks them."""

import csv
import json

from carrom._cli.main import main


def hand_in(path, *lines, shown=None):
    outputs = [{"output_type": "stream", "name": "stdout", "text": [f"{x}\n" for x in lines]}]
    outputs += [{"output_type": "display_data", "data": {"text/plain": shown or ""}}]
    cell = {"cell_type": "code", "source": f"open({str(path)!r} + '.ran', 'w')", "outputs": outputs}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps({"cells": [cell]}))


def marked(source, capsys, *options):
    """Each student's row, and what was said."""
    capsys.readouterr()
    main(["mark", str(source), *map(str, options)])
    out, err = capsys.readouterr()
    rows = csv.DictReader(out.removeprefix("\ufeff").splitlines())
    return {row.pop("student"): row for row in rows}, err


def totals(source, capsys):
    rows, err = marked(source, capsys)
    return {name: row["total"] for name, row in rows.items()}, err


def from_a_page(path, lesson, answers, predictions=None, drafts=None, **more):
    work = {"format": "carrom-lesson", "version": 1, "drafts": drafts or {}}
    work |= {"answers": answers, "predictions": predictions or {}}
    data = {"format": "carrom-answers", "version": 1, "name": path.stem, "lessons": {lesson: work}}
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(data | more))
