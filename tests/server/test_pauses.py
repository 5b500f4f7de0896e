import traceback

import pytest

from carrom._server.pauses import PAUSE, compile_with_pauses


def run(code):
    pauses = []
    names = {PAUSE: lambda: pauses.append(None)}
    exec(compile_with_pauses(code, "<cell 1>"), names)
    return names["result"], len(pauses)


@pytest.mark.parametrize(
    "code",
    [
        "result = 0\nfor n in range(100):\n    continue\nelse:\n    result = n",
        "result = 0\nwhile (result := result + 1) <= 100:\n    pass",
        "result = [n for n in range(100) if n > 97]",
        "result = sum(a * b for a in range(2) for b in range(50))",
        "result = {n: n for n in range(100)}",
        "result = list(map(lambda n: n % 2, range(100)))",
        "def down(n):\n    'Doc'\n    return n and down(n - 1)\nresult = down(99), down.__doc__",
        "def up():\n    for n in range(100):\n        yield n\nresult = list(up())",
        "class Row:\n    cells = [n for n in range(100)]\nresult = Row.cells",
    ],
)
def test_every_way_to_repeat_pauses_and_gives_the_same_result(code):
    exec(code, plain := {})
    result, pauses = run(code)
    assert result == plain["result"]
    assert pauses >= 100


def test_an_error_names_the_line_that_the_teacher_wrote():
    with pytest.raises(ZeroDivisionError) as error:
        run("def half(n):\n    for _ in 'a':\n        return n / 0\nhalf(1)")
    frames = traceback.extract_tb(error.tb)
    assert [it.lineno for it in frames if it.filename == "<cell 1>"] == [4, 3]
