"""Keyword arguments, made into what the native module reads."""

import dataclasses
import difflib
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from typing import Any, ParamSpec, Protocol, TypeAlias, TypeVar, cast, overload

from .commands import Action, Command, Plan
from .errors import MissingFileError, NotFoundError, WrongTypeError

Duration: TypeAlias = tuple[str, float]
Path: TypeAlias = str | os.PathLike[str]

Fields = ParamSpec("Fields")
Value = TypeVar("Value")
Taken = TypeVar("Taken", contravariant=True)


def moment(ms: float | None, ticks: float | None, prefix: str = "") -> Duration | None:
    """None stands for the present. `prefix` is that of the two keywords."""
    if ms is None:
        return None if ticks is None else ("ticks", ticks)
    if ticks is not None:
        raise WrongTypeError(f"give a time as {prefix}ms= or as {prefix}ticks=, but not as both")
    return ("ms", ms)


def duration(ms: float | None, ticks: float | None) -> Duration:
    given = moment(ms, ticks)
    if given is None:
        raise WrongTypeError("say how far ahead, with ms= or ticks=")
    return given


def commands_of(plan: Plan) -> Iterable[Action | Command]:
    return plan if isinstance(plan, Iterable) else [plan]


def list_of(given: Value | Iterable[Value]) -> list[Value]:
    """One value stands for a list of it."""
    return list(given) if isinstance(given, Iterable) else [given]


def check_callable(field: str, function: object) -> None:
    if not callable(function):
        raise WrongTypeError(f"must be callable, not {type(function).__name__}", field=field)


def check_keywords(given: Iterable[str], known: Collection[str]) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, n=1)
            hint = f"did you mean {near[0]}?" if near else f"expected one of {', '.join(known)}"
            raise WrongTypeError(f"unknown keyword; {hint}", field=name)


@contextmanager
def file_to_read(file: Path) -> Iterator[bytes]:
    """Gives its name, and tells a missing file from something that is missing in it."""
    try:
        yield file_name(file)
    except NotFoundError as error:
        if os.path.exists(file):
            raise
        raise MissingFileError(error.reason, field=error.field) from None


def file_name(file: Path) -> bytes:
    name = os.fsencode(file)
    if b"\0" in name:
        raise ValueError("a file's name cannot hold a null character")
    return name


def made_of(kind: Callable[..., Value], given: tuple[Any, ...], fields: dict[str, Any]) -> Value:
    """A `kind` from its constructor's arguments, or from one of them and changes to that."""
    if len(given) == 1 and isinstance(given[0], cast(type, kind)):
        model: Any = given[0]
        return cast(Value, dataclasses.replace(model, **fields) if fields else model)
    return kind(*given, **fields)


class Adds(Protocol[Fields, Taken]):
    @overload
    def __call__(self, model: Taken, /, **changes: Any) -> int: ...
    @overload
    def __call__(self, *given: Fields.args, **fields: Fields.kwargs) -> int: ...


def takes(kind: Callable[Fields, Value]) -> Callable[[Callable[..., int]], Adds[Fields, Value]]:
    """Tells type checkers that a method passes its arguments to `made_of(kind, ...)`."""
    return lambda method: cast(Adds[Fields, Value], method)
