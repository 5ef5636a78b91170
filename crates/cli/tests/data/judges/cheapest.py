"""The search that the solutions in this folder share."""

from __future__ import annotations

import heapq
from typing import Callable

State = tuple[int, int]
# The verb, the jugs by their numbers from 0, the water moved, and the state afterwards.
Step = tuple[str, tuple[int, ...], int, State]


def steps_from(a: int, b: int, x: int, y: int) -> list[Step]:
    into_a, into_b = min(y, a - x), min(x, b - y)
    return [
        ("fill", (0,), a - x, (a, y)),
        ("fill", (1,), b - y, (x, b)),
        ("empty", (0,), x, (0, y)),
        ("empty", (1,), y, (x, 0)),
        ("pour", (0, 1), into_b, (x - into_b, y + into_b)),
        ("pour", (1, 0), into_a, (x + into_a, y - into_a)),
    ]


def cheapest(
    a: int, b: int, is_goal: Callable[[State], bool], by_water_moved: bool = False, forbidden: State | None = None
) -> list[Step] | None:
    frontier: list[tuple[int, State, list[Step]]] = [(0, (0, 0), [])]
    explored = {forbidden}
    while frontier:
        cost, state, plan = heapq.heappop(frontier)
        if state in explored:
            continue
        if is_goal(state):
            return plan
        explored.add(state)
        for step in steps_from(a, b, *state):
            heapq.heappush(frontier, (cost + (step[2] if by_water_moved else 1), step[3], [*plan, step]))
    return None
