"""Notice when a run has changed Python itself, as `math.log2 = math.log` would.

The page then replaces the whole worker, so one run cannot spoil the next. A false alarm costs only
the time to start again.
"""

import decimal
import os
import sys
import warnings
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

_IMMUTABLE_TYPE = 1 << 8
# The modules whose functions decide whether an answer is right.
_CHECKER = ("cartlab.course", "cartlab.exercises", "cartlab.textbook", "cartlab.workers")

_spaces: dict[int, tuple[Any, dict[str, Any]]] = {}
_functions: dict[FunctionType, tuple[Any, Any]] = {}
_modules: dict[str, ModuleType] = {}
_settings: list[Any] = []


def watch() -> None:
    """Remember how things are before a run."""
    _settings[:] = _current_settings()
    _watch_new_modules()


def watched_import(*arguments: Any, **options: Any) -> Any:
    """`__import__`, but a module is remembered before the learner's code gets hold of it."""
    was_calm = _settings == _current_settings()
    module = __import__(*arguments, **options)
    if _settings and len(sys.modules) != len(_modules):
        _watch_new_modules()
        if was_calm:  # importing may add warning filters
            _settings[:] = _current_settings()
    return module


def anything_changed() -> bool:
    """Whether a module, class, function or setting differs from what was remembered."""
    return (
        _settings != _current_settings()
        or "js" in sys.modules  # the worker's own globals, which cannot be watched from here
        or any(sys.modules.get(name) is not module for name, module in _modules.items())
        or any((f.__code__, f.__defaults__) != was for f, was in _functions.items())
        or any(_differs(owner, was) for owner, was in _spaces.values())
    )


def _watch_new_modules() -> None:
    for name in sys.modules.keys() - _modules.keys():
        module = _modules[name] = sys.modules[name]
        members = list(getattr(module, "__dict__", {}).values())
        classes = (m for m in members if isinstance(m, type) and not m.__flags__ & _IMMUTABLE_TYPE)
        for owner in (module, *classes):
            if id(owner) not in _spaces and hasattr(owner, "__dict__"):
                _spaces[id(owner)] = owner, dict(vars(owner))
        if name.startswith(_CHECKER):
            own = (member for member in members if isinstance(member, FunctionType))
            _functions.update({f: (f.__code__, f.__defaults__) for f in own})


def _differs(owner: Any, was: dict[str, Any]) -> bool:
    now = vars(owner)
    if any(now.get(name, was) is not value for name, value in was.items()):
        return True
    added = now.keys() - was.keys() if len(now) > len(was) else ()
    # Python itself adds submodules, and caches under private names.
    return not all(name[0] == "_" or isinstance(now[name], ModuleType) for name in added)


def _current_settings() -> list[Any]:
    hooks = [sys.gettrace(), sys.getprofile(), *sys.path, *sys.meta_path, *warnings.filters]
    arithmetic = [np.geterr(), np.get_printoptions(), decimal.getcontext().prec]
    return [sys.getrecursionlimit(), os.getcwd(), *hooks, *arithmetic]  # noqa: PTH109
