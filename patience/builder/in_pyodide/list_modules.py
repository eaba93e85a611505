"""Lists the modules of the standard library that can really be imported."""

import importlib
import sys
import warnings
from contextlib import suppress

_ACT_WHEN_IMPORTED = "__main__", "antigravity", "this"


def main(candidates: bytes) -> bytes:
    warnings.simplefilter("ignore")
    for name in *sys.builtin_module_names, *candidates.decode().split():
        if name.rpartition(".")[2] not in _ACT_WHEN_IMPORTED:
            with suppress(Exception):
                importlib.import_module(name)
    return " ".join(sorted({*sys.modules, *_ACT_WHEN_IMPORTED})).encode()
