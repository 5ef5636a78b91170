"""Whether the two jugs together can hold the target."""

from math import gcd


class Solution:
    def canMeasureWater(self, x: int, y: int, target: int) -> bool:  # noqa: N802
        return target <= x + y and target % gcd(x, y) == 0
