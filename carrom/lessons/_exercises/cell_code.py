"""The code that an answer came from, so that a marker can tell whether it was edited since.

Code is only parsed here, and never run.
"""

import ast
import re
import warnings
from collections.abc import Iterable, Sequence


def statements_in(source: str) -> list[ast.stmt]:
    """Without IPython's magics. There are none if the rest is not Python."""
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(re.sub(r"(?m)^(\s*)[%!].*", r"\1pass", source[:100_000])).body
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []


def names_in(node: ast.AST) -> set[str]:
    return {it.id for it in ast.walk(node) if isinstance(it, ast.Name)}


def names_set_by(statement: ast.stmt) -> set[str]:
    """But for imports."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    names = (it for it in ast.walk(statement) if isinstance(it, ast.Name))
    return {it.id for it in names if isinstance(it.ctx, ast.Store)}


def code_behind(cell: str, earlier: Sequence[str]) -> list[str]:
    """The cell, and then those statements of `earlier` cells that set the names that it uses."""
    wanted: set[str] = set()
    for statement in reversed(statements_in(cell)):
        wanted = _wanted_before(statement, wanted)
    code = [cell]
    for statement in (it for source in reversed(earlier) for it in reversed(statements_in(source))):
        if names_set_by(statement) & wanted:
            code.append(ast.unparse(statement))
            wanted = _wanted_before(statement, wanted)
    return code


def _wanted_before(statement: ast.stmt, wanted: set[str]) -> set[str]:
    nodes = list(ast.walk(statement))
    read = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Load)}
    if isinstance(statement, ast.AugAssign):
        read |= names_in(statement.target)
    if isinstance(statement, ast.FunctionDef):
        read -= {it.arg for it in nodes if isinstance(it, ast.arg)} | {statement.name}
        read -= set().union(*map(names_set_by, statement.body))
    return (wanted - names_set_by(statement)) | read


class NotebookCode:
    """A notebook's code as it was saved. Comments and layout do not count."""

    def __init__(self, cells: Iterable[str]) -> None:
        self._cells = set(map(_essence, cells))
        self._statements = {statement for cell in self._cells for statement in cell}

    def still_has(self, code: Sequence[str]) -> bool:
        """Of what `code_behind` gave."""
        if not code:
            return True
        earlier = {statement for source in code[1:] for statement in _essence(source)}
        return _essence(code[0]) in self._cells and earlier <= self._statements


def _essence(source: str) -> tuple[str, ...]:
    return tuple(map(ast.dump, statements_in(source))) or (source.strip(),)
