"""The bot modules that need numpy. Each is imported when first accessed, as in `lazy.search.choose(view)`.

Importing numpy would slow the launch, and a process that only displays results never needs it.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["batch_evaluation", "equity", "position", "search", "steady", "weights"]

if TYPE_CHECKING:
    from engine.bots import steady
    from engine.bots.hard import batch_evaluation, equity, position, search, weights
else:

    def __getattr__(name):
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return import_module("engine.bots.steady" if name == "steady" else f"engine.bots.hard.{name}")
