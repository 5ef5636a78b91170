"""A breadth-first search, and two slower versions of it."""

from __future__ import annotations

from collections import deque


def count_moves(a: int, b: int, target: int, is_quadratic: bool = False) -> int:
    queue = deque([(0, 0, 0)])
    visited_set, visited_list = {(0, 0)}, [(0, 0)]
    while queue:
        x, y, depth = queue.popleft()
        if target in (x, y):
            return depth
        to_b, to_a = min(x, b - y), min(y, a - x)
        for state in (a, y), (x, b), (0, y), (x, 0), (x - to_b, y + to_b), (x + to_a, y - to_a):
            if state not in (visited_list if is_quadratic else visited_set):
                visited_set.add(state)
                visited_list.append(state)
                queue.append((*state, depth + 1))
    return -1


def solve_unchanged(a: int, b: int, target: int) -> int:
    return count_moves(a, b, target)


def solve_twice(a: int, b: int, target: int) -> int:
    count_moves(a, b, target)
    return count_moves(a, b, target)


def solve_quadratic(a: int, b: int, target: int) -> int:
    return count_moves(a, b, target, is_quadratic=True)
