"""A deterministic 2D engine that says exactly where each entity will be.

>>> world = World(gravity=(0, -10))
>>> ball = world.spawn(shape=Circle(0.5), position=(0, 5))
>>> soon = world.predict(ball, ms=500).state.position

What is public is in `foretick` itself and in `foretick.pool`. The other modules may change.
"""

import inspect as _inspect
import pkgutil as _pkgutil
import typing as _typing

from . import _core
from ._search import Progress as Progress
from ._values import Pair as Pair
from ._values import Vec2 as Vec2
from .arrays import *
from .commands import *
from .context import *
from .entities import *
from .errors import *
from .joints import *
from .observations import *
from .options import *
from .rollouts import *
from .settings import *
from .shapes import *
from .space import *
from .timeline import *
from .view import *
from .world import *

# A client of the server generates `foretick.v1` in a folder of its own, which this must not hide.
__path__ = _pkgutil.extend_path(__path__, __name__)

__version__: str = _core.release

SIMULATION_REVISION: int = _core.simulation_revision
"""Builds that share it agree bit for bit."""

# Type checkers follow the imports above, and would take a computed list for an empty one.
if not _typing.TYPE_CHECKING:
    __all__ = sorted(
        name for name, item in globals().items() if name[0] != "_" and not _inspect.ismodule(item)
    )
