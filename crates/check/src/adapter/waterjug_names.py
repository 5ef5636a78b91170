"""Finds which parts of a returned tuple are about the search, by the names in the source.

In `return path, nodes_explored` the number must not be taken for the length of the path.
"""

from __future__ import annotations

import ast
import re


class WorkNames:
    """The names in a function's `return a, b` that speak of the search's own work."""

    def __init__(self, tree: ast.AST, function: str, work_words: str) -> None:
        self.work = re.compile(f"(?<![a-z])(?:{work_words})")
        own_name = function.split(".")[-1]
        definitions = [node for node in ast.walk(tree) if getattr(node, "name", None) == own_name]
        # A function may only pass on the tuple that another in the file returns.
        self.returned = list_returned_tuples(definitions) or list_returned_tuples([tree])

    def find_names(self, result: object) -> list[str]:
        """For each part of a tuple, its name if that is about the search, or else an empty one."""
        if not isinstance(result, tuple):
            return []
        names = [""] * len(result)
        for returned in self.returned:
            if len(returned) == len(result):
                names = [new if self.is_work(new) else old for old, new in zip(names, returned)]
        return names

    def is_work(self, name: str) -> bool:
        return bool(self.work.search(name)) and not re.search("path|plan|solution", name)


def list_returned_tuples(scopes: list[ast.AST]) -> list[list[str]]:
    """The names in each `return a, b` within the scopes."""
    values = [node.value for scope in scopes for node in ast.walk(scope) if isinstance(node, ast.Return)]
    return [[get_variable_name(part) for part in value.elts] for value in values if isinstance(value, ast.Tuple)]


def get_variable_name(node: ast.AST) -> str:
    """The name in an expression such as `explored`, `self.nodes` or `len(visited)`, in snake case."""
    if isinstance(node, ast.Name):
        return to_snake_case(node.id)
    if isinstance(node, ast.Attribute):
        return to_snake_case(node.attr)
    if isinstance(node, ast.Call):
        # In len(visited) the argument tells, and in time.time() the function does.
        is_wrapper = isinstance(node.func, ast.Name) and node.args
        return get_variable_name(node.args[0] if is_wrapper else node.func)
    if isinstance(node, ast.BinOp):
        return get_variable_name(node.left)
    return ""


def to_snake_case(name: str) -> str:
    return re.sub("(?<=[a-z])(?=[A-Z])", "_", name).lower()
