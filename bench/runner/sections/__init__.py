"""The sections, in the order in which a whole run takes them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from runner.context import Context
from runner.sections import (caches, compare, dispatch, distinguish, external, grading, lists, members,
                             presets, programs, rules, scaling, scopes, scripted, startup, words)
from runner.tables import Table


@dataclass(frozen=True)
class Section:
    run: Callable[[Context], Iterator[Table]]
    # The default, chosen to keep a whole run within a few minutes.
    repeat: int


SECTIONS = {
    "programs": Section(programs.run, 2),
    "held_out": Section(programs.run_held_out, 2),
    "presets": Section(presets.run, 2),
    "rules": Section(rules.run, 3),
    "scripted": Section(scripted.run, 3),
    "gallery": Section(scripted.run_gallery, 3),
    "dispatch": Section(dispatch.run, 3),
    "lists": Section(lists.run, 2),
    "members": Section(members.run, 3),
    "scaling": Section(scaling.run, 3),
    "startup": Section(startup.run, 100),
    "compare": Section(compare.run, 20),
    "caches": Section(caches.run, 1),
    "words": Section(words.run, 3),
    "scopes": Section(scopes.run, 2),
    "distinguish": Section(distinguish.run, 1),
    "grading": Section(grading.run, 3),
    "external": Section(external.run, 1),
}
