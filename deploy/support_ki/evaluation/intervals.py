"""Paired 95% confidence intervals. Each pair is one question's value in the baseline and in another arm."""

import math
from functools import cache
from statistics import covariance, fmean, stdev, variance

LEAST_QUESTIONS = 6
"""With fewer, even an arm that wins every time could do so by chance more than once in twenty."""

Interval = tuple[float, float]


def difference(before: list[float], after: list[float], span: float = 0) -> Interval | None:
    """Student's interval for the mean of `after - before`.

    Grades within a `span` often agree on every question, which would claim certainty. So the spread is taken to be at
    least that of one question going from best to worst.
    """
    count = len(before)
    if count < LEAST_QUESTIONS:
        return None
    changes = [new - old for old, new in zip(before, after, strict=True)]
    margin = critical_t(count - 1) * max(stdev(changes), span / math.sqrt(count)) / math.sqrt(count)
    return fmean(changes) - margin, fmean(changes) + margin


def ratio(before: list[float], after: list[float]) -> Interval | None:
    """Fieller's interval for mean(after) / mean(before). None where it has no bounds."""
    count = len(before)
    if count < LEAST_QUESTIONS:
        return None
    old, new, scale = fmean(before), fmean(after), critical_t(count - 1) ** 2 / count
    a = old * old - scale * variance(before)
    b = old * new - scale * covariance(before, after)
    c = new * new - scale * variance(after)
    if a <= 0:
        return None
    root = math.sqrt(max(b * b - a * c, 0))
    return max((b - root) / a, 0), (b + root) / a


@cache
def critical_t(freedom: int) -> float:
    """The two-sided 95% point of Student's t, by bisection over the angle atan(t / sqrt(freedom))."""
    low, high = 0.0, math.pi / 2
    for _ in range(50):
        middle = (low + high) / 2
        low, high = (middle, high) if _central_mass(middle, freedom) < 0.95 else (low, middle)
    return math.sqrt(freedom) * math.tan(low)


def _central_mass(angle: float, freedom: int) -> float:
    """The finite series for P(|T| < t) at whole degrees of freedom."""
    odd, cosine = freedom % 2, math.cos(angle)
    term, total = cosine if odd else 1.0, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cosine * cosine * (power + 1) / (power + 2)
    return (angle + math.sin(angle) * total) * 2 / math.pi if odd else math.sin(angle) * total
