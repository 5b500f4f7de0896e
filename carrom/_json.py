"""Reads the JSON documents that users store, however an editor saved them."""

import json
from typing import Any

from carrom._values import brief, whole

MOST_BYTES = 5_000_000


class NewerVersion(ValueError):
    """A document that only a later release can read."""


def header(kind: str, version: int) -> dict[str, Any]:
    """The fields that every document opens with."""
    return {"format": f"carrom-{kind}", "version": version}


def dumps(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), allow_nan=False)


def parse(text: str | bytes) -> Any:
    """JSON in UTF-8, -16 or -32, with or without a byte-order mark."""
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise ValueError(f"expected text or bytes, not {brief(text)}")
    if len(text) > MOST_BYTES:
        raise ValueError(f"it is {len(text):,} bytes long, and the limit is {MOST_BYTES:,}")
    try:
        if not isinstance(text, str):
            text = bytes(text).decode(json.detect_encoding(bytes(text)))
        text = text.lstrip("\ufeff").strip()
        return json.loads(text)
    except UnicodeDecodeError as error:
        cut = error.end >= len(error.object) > 16
        raise ValueError("it is cut off before its end" if cut else "it is not text") from None
    except json.JSONDecodeError as error:
        if not error.doc:
            raise ValueError("it is empty") from None
        if error.doc.startswith("{") and _is_cut_off(error):
            raise ValueError("it is cut off before its end") from None
        raise ValueError(f"it is not JSON (line {error.lineno}, column {error.colno})") from None
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def _is_cut_off(error: json.JSONDecodeError) -> bool:
    rest = error.doc[error.pos :]
    return error.msg.startswith("Unterminated") or not any(mark in rest for mark in ",]}")


def document(data: object, kind: str, version: int) -> dict[str, Any]:
    """Parsed JSON, if it is a document of this kind that this release can read."""
    wanted = header(kind, version)["format"]
    if not isinstance(data, dict) or data.get("format") != wanted:
        found = data.get("format") if isinstance(data, dict) else None
        seen = f"its format is {brief(found)}" if found else "it names no format"
        raise ValueError(f"it is not a {wanted} file: {seen}")
    if whole("its version", data.get("version"), 1) > version:
        raise NewerVersion(
            f"it was saved by a newer Carrom (format version {data['version']}; this one reads up "
            f"to {version})"
        )
    return data


def field(data: object, name: str) -> Any:
    """A field that must be there."""
    if not isinstance(data, dict):
        raise ValueError(f"expected an object with the field {name!r}, not {brief(data)}")
    if name not in data:
        raise ValueError(f"the field {name!r} is missing")
    return data[name]
