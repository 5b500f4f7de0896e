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


def names_changed_by(statement: ast.stmt) -> set[str]:
    """Those that it sets, and those that it may change, as in key["a"] = 1 or key.append(1)."""
    changed = names_set_by(statement)
    for node in () if isinstance(statement, ast.FunctionDef) else ast.walk(statement):
        if isinstance(node, ast.Attribute | ast.Subscript) and isinstance(node.ctx, ast.Store):
            changed |= names_in(node.value)
        match node:
            case ast.Expr(ast.Call(ast.Attribute(owner))):
                changed |= names_in(owner)
    return changed


def code_behind(cell: str, earlier: Sequence[str]) -> list[str]:
    """The cell, and then the statement of `earlier` cells that last set each name that it needs."""
    statements = [it for source in earlier for it in statements_in(source)]
    latest = {name: statement for statement in statements for name in names_set_by(statement)}
    waiting = statements_in(cell)
    known, code = set().union(*map(names_set_by, waiting)), [cell]
    while waiting:
        for name in sorted(_free_names(waiting.pop()) & latest.keys() - known):
            known.add(name)
            waiting.append(latest[name])
            code.append(ast.unparse(latest[name]))
    return list(dict.fromkeys(code))


def _free_names(statement: ast.stmt) -> set[str]:
    nodes = list(ast.walk(statement))
    own = {it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)}
    return names_in(statement) - own - {it.arg for it in nodes if isinstance(it, ast.arg)}


class NotebookCode:
    """A notebook's code as it was saved. Comments and layout do not count."""

    def __init__(self, cells: Iterable[str]) -> None:
        sources = list(cells)
        self._cells = set(map(_essence, sources))
        statements = [it for source in sources for it in statements_in(source)]
        self._statements = set(map(ast.dump, statements))
        self._names = set().union(*map(names_set_by, statements))

    def still_has(self, code: Sequence[str]) -> bool:
        """Of what `code_behind` gave. To delete some rough work is no edit of the answer."""
        earlier = (it for source in code[1:] for it in statements_in(source))
        gone = (it for it in earlier if ast.dump(it) not in self._statements)
        is_replaced = any(names_set_by(it) <= self._names for it in gone)
        return not code or (_essence(code[0]) in self._cells and not is_replaced)


def _essence(source: str) -> tuple[str, ...]:
    return tuple(map(ast.dump, statements_in(source))) or (source.strip(),)
