"""Talks to waterjug: a line of JSON in, and a line of JSON out, for each puzzle."""

# ruff: noqa: ANN401

from __future__ import annotations

import ast
import json
import os
import time
from collections.abc import Iterator
from typing import Any

from waterjug_capture import Capture
from waterjug_loader import CheckedFile, describe, set_input
from waterjug_names import WorkNames
from waterjug_values import find_statistics, format_value, normalize

# A file that takes longer than this to load again is loaded once, and forked for each puzzle.
SLOW_LOAD_SECONDS = 0.05
# A file whose first load takes this long is not loaded a second time to find that out.
VERY_SLOW_LOAD_SECONDS = 2
# How a forked process ends once it has sent its reply.
REPLIED = 73


class Channel:
    """The process's own input and output. The checked code must neither read nor write them."""

    def __init__(self, max_bytes: int) -> None:
        self.requests = os.fdopen(os.dup(0), encoding="utf-8")
        self.replies = os.fdopen(os.dup(1), "w", encoding="utf-8")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self.capture = Capture(max_bytes)

    def reply(self, message: dict[str, object], statistics: dict[str, int] | None = None) -> None:
        print(json.dumps({"message": message, "statistics": statistics or {}}), file=self.replies, flush=True)


class Solver:
    """A function in a file or, if none is named, code that is run among the file's globals."""

    def __init__(self, settings: dict[str, Any], capture: Capture) -> None:
        self.file = CheckedFile(settings["file"], settings["imports"], capture.install)
        self.is_judged_verbatim: bool = settings["is_judged_verbatim"]
        self.impossible_error: str | None = settings["impossible_error"]
        self.uses_json: bool = settings["uses_json"]
        self.function: str = settings["function"]
        self.work_names = WorkNames(self.file.tree, self.function, settings["work_words"])
        # The time and the counters of the latest call.
        self.statistics: dict[str, int] = {}

    def ensure_callable(self, sample_call: str) -> None:
        if self.function:
            self.file.find_function(self.function)
        else:
            ast.parse(sample_call, "--call")

    def call(self, text: str) -> object:
        """`text` is the function's arguments, or the code. Only the call itself is timed."""
        if self.function:
            function = self.file.find_function(self.function)
            arguments = [int(word) if word.isdigit() else word for word in text.split()]
        else:
            function, arguments = self.file.compile_call(text), []
        start_time = time.perf_counter_ns()
        try:
            result = function(*arguments)
            # A generator does its work as it is consumed.
            result = list(result) if isinstance(result, Iterator) else result
        finally:
            self.statistics["elapsed_ns"] = time.perf_counter_ns() - start_time
        self.statistics.update(find_statistics(result))
        return result

    def reply(self, request: dict[str, str], channel: Channel) -> None:
        message = self.answer(request, channel.capture)
        channel.reply(message, self.statistics)

    def answer(self, request: dict[str, str], capture: Capture) -> dict[str, object]:
        # What the file printed while it was loading is no part of the answer.
        capture.take()
        set_input(request["input"])
        self.statistics = {}
        try:
            result = self.call(request["call"])
            if self.is_judged_verbatim:
                return {"returned": {"text": str(result), "has_printed": False}}
            if self.uses_json:
                return {"returned": {"text": json.dumps(normalize(result), default=repr), "has_printed": False}}
            if result is not None:
                text = format_value(result, self.work_names.find_names(result))
                return {"returned": {"text": text, "has_printed": bool(capture.take().strip())}}
        except SystemExit as error:
            if error.code:
                return {"exited": error.code} if isinstance(error.code, int) else self.describe_failure(error)
        except Exception as error:
            if self.impossible_error in [base.__name__ for base in type(error).__mro__]:
                return {"returned": {"text": "impossible", "has_printed": False}}
            return self.describe_failure(error)
        return {"printed": capture.take()}

    def describe_failure(self, error: BaseException) -> dict[str, object]:
        """The exception, the line of the checked file that it came from, and any likely cause."""
        lines = self.file.list_error_lines(error)
        text = describe(error) + (f" (line {lines[-1]})" if lines else "")
        if isinstance(error, NameError) and self.file.cut_short:
            text += f"; {self.file.cut_short}"
        elif isinstance(error, TypeError) and self.function and not lines:
            text += "; --call says how to call it, as in --call 'solve([{a}, {b}], {target})'"
        return {"failed": text}


def measure_load(file: CheckedFile) -> float:
    began = time.perf_counter()
    file.load()
    return time.perf_counter() - began


def serve(settings: dict[str, Any]) -> None:
    channel = Channel(settings["max_bytes"])
    try:
        solver = Solver(settings, channel.capture)
    except (OSError, SyntaxError, ValueError) as error:
        return channel.reply({"failed": describe(error)})
    try:
        seconds = measure_load(solver.file)
        # The first load pays for the file's libraries too, so a second one tells more.
        if seconds < VERY_SLOW_LOAD_SECONDS:
            seconds = measure_load(solver.file)
        solver.ensure_callable(settings["sample_call"])
    except Exception as error:
        return channel.reply(solver.describe_failure(error))
    channel.reply({"ready": solver.file.cut_short})

    forks = seconds > SLOW_LOAD_SECONDS and hasattr(os, "fork")
    for line in channel.requests:
        request = json.loads(line)
        if forks:
            answer_in_fork(solver, request, channel)
        else:
            solver.reply(request, channel)
            solver.file.load()


def answer_in_fork(solver: Solver, request: dict[str, str], channel: Channel) -> None:
    """Answers in a copy of this process, so that whatever the call changes is thrown away."""
    child = os.fork()
    if child == 0:
        solver.reply(request, channel)
        os._exit(REPLIED)
    _, status = os.waitpid(child, 0)
    if os.WEXITSTATUS(status) != REPLIED:
        channel.reply({"failed": "Python itself ended during the call"})
