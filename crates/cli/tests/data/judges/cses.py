"""One line of `a b x`; the number of moves and the water moved, then moves such as `MOVE A B`, or -1."""

from cheapest import cheapest

VERBS = {"fill": "FILL", "empty": "EMPTY", "pour": "MOVE"}

a, b, x = map(int, input().split())
plan = cheapest(a, b, lambda state: state[0] == x, by_water_moved=True)
if plan is None:
    print(-1)
else:
    print(len(plan), sum(moved for _, _, moved, _ in plan))
    for verb, jugs, _moved, _state in plan:
        print(VERBS[verb], *("AB"[jug] for jug in jugs))
