"""Sound as the listener takes it: mono, from -1 to 1."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Sound = NDArray[np.float32]
