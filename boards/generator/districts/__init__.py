"""Districts: each paints one plot and fills it with what belongs there."""

from collections.abc import Callable

from boards.generator.land import Plot
from boards.generator.stage import Stage

District = Callable[[Stage, Plot], None]
