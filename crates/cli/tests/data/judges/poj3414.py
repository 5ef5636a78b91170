"""One line of `A B C`; the number of moves and then moves such as `POUR(2,1)`, or `impossible`."""

from cheapest import cheapest

VERBS = {"fill": "FILL", "empty": "DROP", "pour": "POUR"}

a, b, c = map(int, input().split())
plan = cheapest(a, b, lambda state: c in state)
if plan is None:
    print("impossible")
else:
    print(len(plan))
    for verb, jugs, _moved, _state in plan:
        print(f"{VERBS[verb]}({','.join(str(jug + 1) for jug in jugs)})")
