"""Compiles a lesson's cell so that its loops and functions let other pages go first.

Left to run freely, one busy thread takes half of the server's time, and two nearly all of it.
"""

import ast
from functools import lru_cache
from types import CodeType

PAUSE = "__pause__"  # the cell's globals must hold this function, which returns None


@lru_cache(maxsize=1000)
def compile_with_pauses(code: str, name: str) -> CodeType:
    tree = ast.parse(code, name)
    for node in list(ast.walk(tree)):
        pause = ast.Call(ast.Name(PAUSE, ast.Load()), [], [])
        if isinstance(node, ast.For | ast.While):
            node.body.insert(0, ast.Expr(pause))
        elif isinstance(node, ast.FunctionDef):
            node.body.insert(0 if ast.get_docstring(node) is None else 1, ast.Expr(pause))
        elif isinstance(node, ast.Lambda):
            node.body = ast.BoolOp(ast.Or(), [pause, node.body])
        elif isinstance(node, ast.comprehension):
            node.ifs.insert(0, ast.UnaryOp(ast.Not(), pause))
    return compile(ast.fix_missing_locations(tree), name, "exec")
