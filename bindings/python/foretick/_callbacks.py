"""Python functions that the engine calls.

The engine holds only their tokens. Worlds and timelines hold the `Callback`s, so that the garbage
collector sees every reference.
"""

import inspect
import itertools
import re
import weakref
from collections import deque
from collections.abc import Callable
from typing import Any

from . import _core
from ._arguments import check_callable
from .context import BehaviorContext
from .errors import WrongTypeError

_KEPT_EXCEPTIONS = 256
_MARK = re.compile(r"\.?<python (\d+)>")

_tokens = itertools.count(1)
_living: weakref.WeakValueDictionary[int, "Callback"] = weakref.WeakValueDictionary()


class Callback:
    def __init__(self, field: str, function: Callable[..., Any]) -> None:
        check_callable(field, function)
        if _is_deferred(function) or _is_deferred(type(function).__call__):
            reason = "cannot be a generator or an async function, since its body would never run"
            raise WrongTypeError(reason, field=field)
        self.function = function
        self.token = next(_tokens)
        self.raised: deque[tuple[str, Exception]] = deque(maxlen=_KEPT_EXCEPTIONS)
        """With their text. A timeline may meet one long before it has to report it."""
        _living[self.token] = self


def _is_deferred(function: object) -> bool:
    kinds = inspect.isgeneratorfunction, inspect.iscoroutinefunction, inspect.isasyncgenfunction
    return any(is_kind(function) for is_kind in kinds)


def callback_for(field: str, function: Callable[..., Any] | None) -> Callback | None:
    return None if function is None else Callback(field, function)


def token_of(callback: Callback | None) -> int | None:
    return None if callback is None else callback.token


def call_back(token: int, *arguments: int) -> object:
    return _living[token].function(*arguments)


def take_turn(token: int, native: _core.Context) -> tuple[str, str] | None:
    """Runs a behaviour. If that raises, this gives the field and the reason to fail with."""
    behavior = _living[token]
    context = BehaviorContext(native)
    try:
        behavior.function(context)
        context._store_state()
    except Exception as error:
        text = ascii(error)
        behavior.raised.append((text, error))
        return f"<python {token}>", text
    return None


def behavior_exception(field: str, reason: str) -> BaseException | None:
    """What a behaviour raised, if that is why a tick failed, with a note of where."""
    mark = _MARK.search(field)
    behavior = _living.get(int(mark[1])) if mark else None
    for text, error in reversed(behavior.raised.copy()) if behavior else ():
        if reason.startswith(f"{text} ("):
            place = reason.removeprefix(f"{text} (").removesuffix(")")
            note = f"{plan}: {place}" if (plan := without_mark(field)) else place
            if note not in getattr(error, "__notes__", ()):
                error.add_note(note)
            return error
    return None


def without_mark(field: str) -> str:
    return _MARK.sub("", field)
