"""Class lists, as people make them."""

import io

import openpyxl
import pytest

from carrom._cli.main import main
from carrom._marking import roster
from carrom._marking.roster import read_roster

WITH_ROLLS = [("Asha Rao", "1"), ("Zoë Late", "17")]


def read(content):
    return [
        it[:2]
        for it in read_roster(content.encode() if isinstance(content, str) else content, print)
    ]


@pytest.mark.parametrize(
    "text",
    [
        "1,Asha Rao\n17,Zoë Late",
        "Asha Rao;1\r\nZoë Late;17\r\n;\r\n",
        "1. Asha Rao\r17) Zoë Late",
        "1\tAsha\tRao\tF\n17\tZoë\tLate\tF",
        "Class 9A\n\n1\tAsha Rao\tasha@school.test\n17\tZoë Late\t",
        "sep=;\nRoll No.;Name\n1,0;Asha Rao\n'17;Zoë\u00a0 Late",
        "Students,,,\nS.No,Name of Student,Father's Name,Roll\n"
        "5,Asha Rao,X Rao,1.0\n6,Zoë Late,Y Late,17\n,Total: 2,,",
        'Surname,First name,ID number\n"Rao","Asha",="1"\nLate,Zoë,17',
        "Student,ID,Section\n  Points Possible,,\nAsha Rao,1,9A\nZoë Late,17,9A",
        "S.No,Roll #,Legal Forename,Legal Surname\n5,1,Asha,Rao\n6,17,Zoë,Late",
        "Roll,Child's name,Surname\n1,Asha Rao,Rao\n17,Zoë,Late\n,Class average,",
        "ROLL NO.,PUPIL IN BLOCK LETTERS,FATHER\n1,Asha Rao,Raj\n17,Zoë Late,Tom",
        "BOYS\n1,Asha Rao\nGIRLS\n17,Zoë Late\nBoys: 1, Girls: 1",
        "Roll,Schüler\n1,Asha Rao\n17,Zoë Late",
        "1,Asha Rao,Yes\n17,Zoë Late,No",
        "क्रमांक,नाम\n1,Asha Rao\n17,Zoë Late",
    ],
)
def test_a_list_with_rolls(text):
    assert read(text) == WITH_ROLLS


@pytest.mark.parametrize(
    "text", ["Asha Rao\nZoë Late\n", "Name\nAsha Rao\n\nZoë Late", "Asha,Rao\nZoë,Late"]
)
def test_a_list_without_rolls(text):
    assert read(text) == [("Asha Rao", ""), ("Zoë Late", "")]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_in_any_usual_encoding(encoding):
    assert read("Roll\tName\r\n1\tAsha Rao\r\n17\tZoë Late\r\n".encode(encoding)) == WITH_ROLLS


def test_no_line_is_dropped_with_no_word(capsys):
    assert read("1, Asha\n2, Ben\nCy\n4, Di") == [
        ("Asha", "1"),
        ("Ben", "2"),
        ("Cy", ""),
        ("Di", "4"),
    ]
    assert read("Name\nRoy, Cy\nAli, Alice") == [("Roy Cy", ""), ("Ali Alice", "")]
    assert read("Roll,Name,Surname\n1,Alice,Ali\nCy") == [("Alice Ali", "1")]
    assert capsys.readouterr().out == "this line of the class list is taken for no pupil: Cy\n"


def test_a_workbook():
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["9A, 2026"], [], ["Roll", "Name"], [1, "Asha Rao"], [17.0, "Zoë Late"]):
        book.active.append(row)
    book.save(content)
    assert read(content.getvalue()) == WITH_ROLLS


@pytest.mark.parametrize(
    ("content", "why"),
    [
        ("", "no names"),
        ("Roll,Name", "no names"),
        ("Roll,Name,Roll,Name\n1,Asha,2,Ben", "side by side"),
        ("Pet name,Surname\nAsha,Rao", "only surnames"),
        ("Boys,Girls\nBen,Asha\nCy,Di", "side by side"),
        ("Asha Rao,Blue\nBen Das,Red", "which column"),
        ("Roll No\n1\n2", "no names"),
        ("1,Asha Rao,Ravi Rao\n2,Ben Das,Amit Das", "which column"),
        ("1,101,Asha\n2,102,Ben", "which column"),
        ("Nummer,Schüler\n1,Asha\n2,Ben", "if 'Schüler' is a pupil"),
        ("Roll,Name\n1,????", "needs letters"),
        ("x" * 81, "up to 80"),
        (b"PK\x03\x04cut", "no workbook"),
        (b"\xd0\xcf\x11\xe0\0\0", "not text"),
        ("Asha\n" * (roster.MOST_LINES + 1), "10,000 lines"),
        (b" " * (roster.MOST_BYTES + 1), "5 MB"),
    ],
    ids=lambda it: str(it)[:20],
)
def test_a_refusal_names_its_cause(content, why, tmp_path):
    (path := tmp_path / "list").write_bytes(
        content.encode() if isinstance(content, str) else content
    )
    with pytest.raises(SystemExit, match=why):
        main(["mark", str(tmp_path), "--roster", str(path)])
