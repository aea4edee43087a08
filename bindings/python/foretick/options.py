"""What a world takes from the program that it runs in."""

from __future__ import annotations

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, field
from typing import Any, TypeAlias, TypedDict, Unpack

from . import _core
from ._arguments import Path, check_keywords, file_to_read
from ._callbacks import Callback
from ._values import value
from .context import BehaviorContext
from .errors import NotFoundError, WrongTypeError
from .settings import Limits

__all__ = ["BehaviorFunction", "Options", "Plugin"]

BehaviorFunction: TypeAlias = Callable[[BehaviorContext], object]


class Plugin:
    """A game's native behaviours, from a file that `foretick_add_rules` built.

    It is code with all the rights of this process. A pickle holds its path, and is refused if the
    file there then has another name or version.
    """

    def __init__(self, file: Path) -> None:
        with file_to_read(file) as name:
            self._native, self.name, self.version, self.behaviors = _core.load_plugin(name)
        self.file = os.path.abspath(file)

    def __repr__(self) -> str:
        return f"<Plugin {self.name} {self.version} from {self.file}>"

    def __reduce__(self) -> tuple[Any, ...]:
        return Plugin, (self.file,), (self.name, self.version)

    def __setstate__(self, expected: tuple[str, str]) -> None:
        if expected != (self.name, self.version):
            reason = f"has the rules {self.name} {self.version}, not {' '.join(expected)}"
            raise NotFoundError(reason, field=self.file)


@value
class Options:
    """They are neither hashed nor in a snapshot. What makes a world takes each as a keyword."""

    _: KW_ONLY
    threads: int = 0
    """The most to use. 0 is one for each core, or just one if there are Python `behaviors`."""
    limits: Limits = field(default=Limits())
    behaviors: Mapping[str, BehaviorFunction] = field(default_factory=dict)
    """Python functions, by the names that `Custom` gives."""
    plugins: Sequence[Plugin] = ()


class OptionKeywords(TypedDict, total=False):
    threads: int
    limits: Limits
    behaviors: Mapping[str, BehaviorFunction]
    plugins: Sequence[Plugin | Path]


class Setup:
    """Options as the engine reads them. It keeps their functions alive, and never changes."""

    def __init__(self, **keywords: Unpack[OptionKeywords]) -> None:
        check_keywords(keywords, OptionKeywords.__annotations__)
        given: dict[str, Any] = {**keywords}
        behaviors, plugins = given.pop("behaviors", {}), given.pop("plugins", ())
        if not isinstance(behaviors, Mapping):
            raise WrongTypeError("must be a mapping of names to functions", field="behaviors")
        if isinstance(plugins, str | os.PathLike | Plugin):
            raise WrongTypeError("must be a list", field="plugins")

        self._callbacks = {
            name: Callback(f"behaviors.{name}", function) for name, function in behaviors.items()
        }
        loaded = tuple(each if isinstance(each, Plugin) else Plugin(each) for each in plugins)
        self._options = Options(plugins=loaded, **given)
        # Python runs one function at a time, and Ctrl+C reaches only one on the main thread.
        alone = bool(behaviors) and self._options.threads == 0
        self.native = (
            1 if alone else self._options.threads,
            self._options.limits,
            [plugin._native for plugin in loaded],
            {name: callback.token for name, callback in self._callbacks.items()},
        )

    def keywords(self) -> OptionKeywords:
        return {
            "threads": self._options.threads,
            "limits": self._options.limits,
            "behaviors": {name: callback.function for name, callback in self._callbacks.items()},
            "plugins": self._options.plugins,
        }

    def options(self) -> Options:
        keywords: dict[str, Any] = {**self.keywords()}
        return Options(**keywords)

    def changed(self, changes: OptionKeywords) -> Setup:
        """Behaviours and plug-ins are added to those that there are."""
        old, new = self.keywords(), Setup(**changes).keywords()
        merged = old | changes
        merged["behaviors"] = {**old["behaviors"], **new["behaviors"]}
        merged["plugins"] = [*old["plugins"], *new["plugins"]]
        return Setup(**merged)
