import re
from pathlib import Path

import pytest

import carrom

FILES = [p for p in Path(carrom.__file__).parent.rglob("*") if p.suffix in (".css", ".html", ".py")]


@pytest.mark.parametrize(
    "pattern",
    [r"light-dark\(", r"color-mix\(", r"^\s*&", r"@(media|container)[^{]*[<>]"],
    ids=["light-dark", "color-mix", "nesting", "range queries"],
)
def test_no_style_that_safari_16_lacks(pattern):
    sheets = [
        path for path in FILES if path.suffix != ".py" or "<style>" in path.read_text("utf-8")
    ]
    assert len(sheets) > 10
    assert [p.name for p in sheets if re.search(pattern, p.read_text("utf-8"), re.MULTILINE)] == []
