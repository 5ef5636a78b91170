"""Lines of `Ca Cb N` until the end of the input; each plan ends with `success`."""

import sys

from cheapest import cheapest


def answer(a: int, b: int, n: int) -> None:
    for verb, jugs, _, _ in cheapest(a, b, lambda state: state[1] == n) or []:
        print(verb, *("AB"[jug] for jug in jugs))
    print("success")


for line in sys.stdin:
    answer(*map(int, line.split()))
