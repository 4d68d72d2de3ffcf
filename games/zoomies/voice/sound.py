"""The sound format: mono samples from -1 to 1, at 16 kHz."""

import numpy as np
from numpy.typing import NDArray

RATE = 16_000
Sound = NDArray[np.float32]
