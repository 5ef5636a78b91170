"""Loads the file under test afresh for each puzzle, and calls into it."""

# ruff: noqa: ANN401

from __future__ import annotations

import ast
import importlib
import importlib.util
import io
import os
import site
import sys
import sysconfig
import traceback
import types
from typing import Any, Callable

# The package that a file in a plain directory is put in, so that `from .helper import x` works.
DIRECTORY_PACKAGE = "checked_folder"
JUDGE_RECURSION_LIMIT = 100_000


class CheckedFile:
    """The file under test, which can be loaded again and again."""

    def __init__(self, path: str, imports: list[str], reset_output: Callable[[], None]) -> None:
        """The file can use the modules in `imports`, and all their names, without importing them."""
        self.reset_output = reset_output
        self.initial_globals = import_all_names(imports)
        self.path = os.path.abspath(path)
        with open(path, "rb") as source:
            self.tree = ast.parse(source.read(), self.path)
        self.code = compile(self.tree, self.path, "exec", dont_inherit=True)
        self.globals: dict[str, Any] = {}
        # Why its top level did not run to the end, if it did not.
        self.cut_short = ""

        self.directory = os.path.dirname(self.path)
        root, self.package = find_package(self.directory)
        # It may import its neighbours by their own names or through its package.
        sys.path[:] = [root, *sys.path, self.directory, os.getcwd()]
        sys.argv[:] = [self.path]
        self.module_name = self.choose_module_name()
        self.kept_modules = set(sys.modules)
        self.library_directories = list_library_directories()

    def load(self) -> None:
        """Runs the file. It is kept even if it goes on to a demonstration that fails or asks for input."""
        self.unload_own_modules()
        set_input("")
        self.globals = vars(self.create_module())
        self.globals.update(self.initial_globals)
        self.reset_output()
        self.cut_short = ""
        try:
            exec(self.code, self.globals)
        except (Exception, SystemExit) as error:
            self.cut_short = self.describe_partial_load(error)

    def unload_own_modules(self) -> None:
        """Unloads the author's other files, whose globals must be fresh too. Libraries stay."""
        for name in set(sys.modules) - self.kept_modules:
            origin = getattr(sys.modules[name], "__file__", None) or ""
            is_library = origin.startswith(self.library_directories) or "-packages" in origin
            if origin.endswith(".py") and not is_library:
                del sys.modules[name]
            else:
                self.kept_modules.add(name)

    def choose_module_name(self) -> str:
        """The name by which a `multiprocessing` worker imports the file, unless another module has that name."""
        stem = os.path.splitext(os.path.basename(self.path))[0]
        if "." not in stem and stem != "__init__":
            if self.package:
                return f"{self.package}.{stem}"
            spec = None if stem in sys.modules else importlib.util.find_spec(stem)
            if spec and spec.origin == self.path:
                return stem
        return f"{self.package or DIRECTORY_PACKAGE}.checked"

    def create_module(self) -> types.ModuleType:
        if self.package:
            package = importlib.import_module(self.package)
        else:
            package = sys.modules[DIRECTORY_PACKAGE] = types.ModuleType(DIRECTORY_PACKAGE)
            package.__path__ = [self.directory]
        module = types.ModuleType(self.module_name)
        module.__file__ = self.path
        module.__package__ = package.__name__
        sys.modules[module.__name__] = module
        return module

    def find_function(self, name: str) -> Any:
        """The function of this name. For `Class.method`, it is the method of a new instance."""
        first, *rest = name.split(".")
        if first not in self.globals:
            own_module = self.globals["__name__"]
            defined = [key for key, item in self.globals.items() if getattr(item, "__module__", "") == own_module]
            raise NameError(f"the file defines no {first}; it has: {', '.join(defined) or 'nothing'}")
        found = self.globals[first]
        for part in rest:
            owner = found() if isinstance(found, type) else found
            found = getattr(owner, part)
        return found

    def compile_call(self, code: str) -> Callable[[], object]:
        """A function that runs statements among the file's globals, and returns any last expression's value."""
        tree = ast.parse(code, "--call")
        last: ast.expr = ast.parse("None", mode="eval").body
        if tree.body and isinstance(tree.body[-1], ast.Expr):
            last = tree.body[-1].value
            del tree.body[-1]
        statements, expression = compile(tree, "--call", "exec"), compile(ast.Expression(last), "--call", "eval")

        def run() -> object:
            exec(statements, self.globals)
            return eval(expression, self.globals)

        return run

    def list_error_lines(self, error: BaseException) -> list[int]:
        """The lines of this file that the error passed through, outermost first."""
        frames = traceback.walk_tb(error.__traceback__)
        return [line for frame, line in frames if frame.f_code.co_filename == self.path]

    def describe_partial_load(self, error: BaseException) -> str:
        lines = self.list_error_lines(error)
        location = f" at line {lines[0]}" if lines else ""
        cause = "input() at the top level" if isinstance(error, EOFError) else describe(error)
        text = f"the file was cut short{location} by {cause}"
        if isinstance(error, (EOFError, SystemExit)):
            return f'{text}; put its own calls under if __name__ == "__main__"'
        return text


def import_all_names(modules: list[str]) -> dict[str, Any]:
    """The globals after `from module import *` for each of the modules, and `import module` for each."""
    names: dict[str, Any] = {}
    for module in modules:
        exec(f"from {module} import *", names)
    names.update((module, importlib.import_module(module)) for module in modules)
    if modules:
        # A judge that imports modules for its solutions also lets them recurse deeply.
        sys.setrecursionlimit(JUDGE_RECURSION_LIMIT)
    return names


def find_package(directory: str) -> tuple[str, str]:
    """The nearest directory that is no package, and the package that `directory` is from there, if any."""
    names: list[str] = []
    while os.path.isfile(os.path.join(directory, "__init__.py")) and os.path.basename(directory):
        directory, name = os.path.split(directory)
        names.insert(0, name)
    return directory, ".".join(names)


def list_library_directories() -> tuple[str, ...]:
    paths = sysconfig.get_paths()
    directories = [paths[kind] for kind in ("stdlib", "platstdlib", "purelib", "platlib")]
    return tuple(os.path.join(directory, "") for directory in [*directories, site.getusersitepackages()])


def set_input(text: str) -> None:
    """Makes `text` all that the checked code can read."""
    sys.stdin = io.TextIOWrapper(io.BytesIO(text.encode()), encoding="utf-8")


def describe(error: BaseException) -> str:
    return f"{type(error).__name__}: {error}"
