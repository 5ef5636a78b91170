"""The moves, the bucket that holds the goal, and what the other holds."""

from cheapest import cheapest


def measure(bucket_one: int, bucket_two: int, goal: int, start_bucket: str) -> tuple[int, str, int]:
    other_full = (0, bucket_two) if start_bucket == "one" else (bucket_one, 0)
    plan = cheapest(bucket_one, bucket_two, lambda state: goal in state, forbidden=other_full)
    if not plan:
        raise ValueError("the goal cannot be reached")
    one, two = plan[-1][3]
    return (len(plan), "one", two) if one == goal else (len(plan), "two", one)
