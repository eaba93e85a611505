"""A program written against a release keeps working. `tools/released.py` has frozen each one's names."""

import importlib
import inspect
import re
from functools import cache
from inspect import Parameter
from pathlib import Path

import pytest

from tools import released

RELEASES = sorted(Path(__file__).with_name("released").glob("*.txt"))
POSITIONAL = Parameter.POSITIONAL_ONLY, Parameter.POSITIONAL_OR_KEYWORD
ANY_NUMBER = Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD

members, options = cache(released.members), cache(released.options)


def parsed(parameters):
    return inspect.signature(eval(f"lambda {parameters}: None"))


def takes_every_call(old, new):
    """Whether each call that fits the old parameters fits the new ones, and means the same."""
    old, new = list(old.parameters.values()), list(new.parameters.values())
    matched = []
    for place, was in enumerate(old):
        if was.kind in ANY_NUMBER:
            candidates = [now for now in new if now.kind == was.kind]
        elif was.kind in POSITIONAL:
            candidates = [now for now in new[place : place + 1] if now.kind in (was.kind, POSITIONAL[1])]
            if was.kind != Parameter.POSITIONAL_ONLY:
                candidates = [now for now in candidates if now.name == was.name]
        else:
            candidates = [now for now in new if now.name == was.name and now.kind != POSITIONAL[0]]
        if not candidates or was.default not in (Parameter.empty, candidates[0].default):
            return False
        matched += candidates
    return all(now in matched or now.kind in ANY_NUMBER or now.default is not now.empty for now in new)


def fault(line):
    if line.startswith("--"):
        return None if line in options() else "is gone"
    pattern = r"([\w.]+):(\w+)\.?(\w*)(?:\((.*)\))?(?: needs (.*))?"
    module, name, member, parameters, duties = re.fullmatch(pattern, line).groups()
    thing = getattr(importlib.import_module(module), name, None)
    if thing is None or (member and not hasattr(thing, member) and member not in members(thing)):
        return "is gone"
    thing = getattr(thing, member, None) if member else thing
    if new_duties := set(getattr(thing, "__abstractmethods__", ())) - set((duties or "").split()):
        return f"now needs {', '.join(sorted(new_duties))} of a subclass"
    now = released.signature(thing)
    if parameters is None:
        return "is now a method" if member and inspect.isfunction(thing) else None
    return None if now and takes_every_call(parsed(parameters), now) else f"now takes {now}"


def test_no_release_is_missing():
    assert {"b2271e9", "1c1f3dd"} <= {release.stem for release in RELEASES}


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.stem)
def test_every_released_name_is_there_with_its_parameters(release):
    faults = [f"{line} {fault(line)}" for line in release.read_text("utf-8").splitlines() if fault(line)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize(
    ("new", "fits"),
    [
        ("a, b=1, *, c=None", True),
        ("a=0, b=1, d=2, c=None, **more", True),
        ("x, b=1, *, c=None", False),
        ("a, b=2, *, c=None", False),
        ("a, *, b=1, c=None", False),
        ("a, d=0, b=1, *, c=None", False),
        ("a, /, b=1, *, c=None", False),
        ("a, b=1, *, c=None, d", False),
        ("a, b=1", False),
    ],
)
def test_parameters_may_only_grow(new, fits):
    assert takes_every_call(parsed("a, b=1, *, c=None"), parsed(new)) == fits
