"""Names for the array types that cross module boundaries."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Floats32 = NDArray[np.float32]
Labels = NDArray[np.int32]
Rows = NDArray[np.int64]
Mask = NDArray[np.bool_]
Counts = NDArray[Any]  # of rows, or sums of their weights
