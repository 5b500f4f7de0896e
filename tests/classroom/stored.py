"""Databases as a release has left them, for tests and benchmarks."""

import json
import sqlite3
from contextlib import closing


def stored(documents, path):
    """A document that is not a dict is stored as it is."""

    def row(number, it):
        if not isinstance(it, dict):
            return f"damaged {number}", it
        prefix = "class-" if it["format"] == "carrom-class" else ""
        return prefix + it["id"] if "id" in it else "keys", json.dumps(it)

    with closing(sqlite3.connect(path)) as database, database:
        database.execute("CREATE TABLE documents (id TEXT PRIMARY KEY, document TEXT NOT NULL)")
        rows = [row(*it) for it in enumerate(documents)]
        database.executemany("INSERT INTO documents VALUES (?, ?)", rows)


def periods_of_version_1(periods, pupils):
    def document(kind, **fields):
        return {"format": f"carrom-{kind}", "version": 1} | fields

    work = {"section": 2, "predictions": {"ffee7bcc": "zero"}, "answers": {"7a": "0.71"}}
    lessons = {"7-momentum": work | {"lines": {"7a": "7a: ✓ Correct."}, "slips": []}}
    found = [document("class", token="chalk", key="the-key")]
    for n in range(periods):
        began = f"2026-09-01 {n // 60:02}:{n % 60:02}"
        found.append(document("period", id=f"p{n}", began=began, lesson="7-momentum", results={}))
        for m in range(pupils):
            who = {
                "id": f"p{n}x{m}",
                "key": f"{n} {m}",
                "name": f"Pupil {chr(65 + m % 26) * (1 + m // 26)}",
            }
            found.append(document("pupil", period=f"p{n}", lessons=lessons, **who))
    return found
