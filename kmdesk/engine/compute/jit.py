"""Compile kernels with numba, cached per user."""

import hashlib
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import platformdirs
from numba.core import event

from kmdesk.memory import MB, need
from kmdesk.progress import compiling

F = TypeVar("F", bound=Callable[..., Any])

_keys: dict[str, str] = {}


class _Announcer(event.Listener):  # type: ignore[misc]
    """Lets the window say why a first run is slow. numba compiles one thing at a time."""

    depth = 0

    def on_start(self, _: object) -> None:
        self.depth += 1
        compiling.set()
        if self.depth == 1:
            need(32 * MB)  # LLVM aborts the process if it runs out

    def on_end(self, _: object) -> None:
        self.depth -= 1
        if not self.depth:
            compiling.clear()


event.register("numba:compile", _Announcer())


def _key(module: str) -> str:
    """A hash of a module's source and of the kernel modules that it imports names from.

    numba's own cache misses a changed callee in another file.
    """
    if module not in _keys:
        names = vars(sys.modules[module])
        used = {getattr(value, "__module__", None) for value in names.values()}
        digest = hashlib.sha256(Path(names["__file__"]).read_bytes())
        for other in sorted(name for name in _keys if name in used):
            digest.update(_keys[other].encode())
        _keys[module] = digest.hexdigest()[:16]
    return _keys[module]


def kernel(**options: Any) -> Callable[[F], F]:
    """`numba.njit` without the GIL. Kernels are serial; `parallel` spreads them over the cores."""

    def compile_lazily(function: F) -> F:
        compiled = numba.njit(nogil=True, error_model="numpy", **options)(function)
        folder = platformdirs.user_cache_path("kmdesk", appauthor=False) / "kernels"
        theirs = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(folder / _key(function.__module__))
        # With no writable folder the kernel is compiled anew in each process.
        with suppress(RuntimeError):
            compiled.enable_caching()
        numba.config.CACHE_DIR = theirs
        return cast(F, compiled)

    return compile_lazily
