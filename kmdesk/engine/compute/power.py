"""x ** p for vectors. Processors have no such instruction, and libm takes one lane at a time."""

from math import factorial, log

import numpy as np

from kmdesk.engine.compute.jit import kernel
from kmdesk.engine.compute.simd import (
    Vector,
    exponent,
    filled,
    is_narrow,
    most,
    rint,
    times_plus,
    two_to,
)

LN2 = log(2)
# Series coefficients, highest power first: ln((1 + s) / (1 - s)) / s in s², and exp(z) in z.
# Their last halves are enough for float32.
LOG_SERIES = np.array([2 / (2 * i + 1) for i in range(9, -1, -1)])
EXP_SERIES = np.array([1 / factorial(i) for i in range(13, -1, -1)])


@kernel(_nrt=False, forceinline=True)
def power(x: Vector, p: float) -> Vector:
    """For x >= 0 and a result that does not overflow. One below 1e-30 may be raised to that."""
    if p <= 8 and p == int(p):
        result = x
        for _ in range(int(p) - 1):
            result = result * x
        return result
    x = most(x, 1e-30)
    whole = exponent(x * 2**0.5)
    mantissa = x * two_to(whole * -1)
    s = (mantissa - 1) / (mantissa + 1)
    total = filled(x, 0)
    for i in range(5 if is_narrow(x) else 0, len(LOG_SERIES)):
        total = times_plus(total, s * s, LOG_SERIES[i])
    y = most((whole + total * s * (1 / LN2)) * (p if p < 1e30 else 1e30), -100)
    z = (y - rint(y)) * LN2
    total = filled(x, 0)
    for i in range(6 if is_narrow(x) else 0, len(EXP_SERIES)):
        total = times_plus(total, z, EXP_SERIES[i])
    return total * two_to(rint(y))
