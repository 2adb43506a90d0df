"""Turns a seed into a program that is worth running.

A first draft fails early and often, which would leave most of it untested. So it is run under the preset,
and most statements that fail are taken out, or put inside `attempt`. Some stay, since a preset must also fail
where its language does.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import tree
from engine import Engine, Event
from features import Dice
from lattices import lattice_program
from objects import ObjectProgram
from scopes import ScopeProgram
from tree import Node, Program

ROUNDS = 5
SHARE_ABOUT_VARIABLES = 0.25
HANDLER = 'fun failed(message) { print "fails"; }'


@dataclass
class Draft:
    dice: Dice
    program: Program
    # How many errors are to be mended before one is left in, if any is.
    patience: int
    is_done: bool = field(default=False)


def first_draft(language: str, seed: int) -> Draft:
    dice = Dice(language, seed)
    program = (ScopeProgram(dice).write() if dice.chance(SHARE_ABOUT_VARIABLES)
               else lattice_program(dice) if dice.has("several-parents", 0.2)
               else ObjectProgram(dice).write())
    return Draft(dice, program, dice.randint(0, 6) if dice.chance(0.3) else 1000)


def revise(draft: Draft, events: Sequence[Event], can_attempt: bool) -> None:
    at_line = [node for _, node in tree.lines(draft.program)]
    errors = [event for event in events if event.kind != "output"]
    draft.is_done = not errors or draft.patience == 0
    dropped: set[Node] = set()
    for error in errors[:draft.patience]:
        draft.patience -= 1
        culprit = at_line[error.line - 1]
        statement = draft.program[tree.top_level(draft.program, at_line[error.statement - 1])]
        is_simple = not statement.tail and not statement.head.startswith(("var", "fun", "attempt"))
        if can_attempt and is_simple and error.kind == "survived-error" and draft.dice.chance(0.5):
            statement.head = f"attempt(fun () {{ {statement.head} }}, failed);"
        else:
            dropped.add(statement if culprit.is_needed else culprit)
            # What follows may fail only for lack of what this would have declared.
            if not is_simple:
                break
    # A compiled language has no way to print a function.
    printing = {at_line[event.line - 1]
                for event in events if event.text.startswith("<fn") and not can_attempt}
    draft.is_done &= not printing
    draft.program = tree.without(draft.program, (dropped | printing).__contains__)
    if any("failed)" in node.head for node in draft.program) and draft.program[0].head != HANDLER:
        draft.program.insert(0, Node(HANDLER, is_needed=True))


def without_dead_code(program: Program, events: Sequence[Event]) -> Program:
    """A compiler also finds fault with code that never runs, and a preset need not. So none is left."""
    printed = {event.text for event in events}
    at_line = [node for _, node in tree.lines(program)]
    failures = [event.statement for event in events if event.kind == "survived-error"]
    if failures:
        last = tree.top_level(program, at_line[failures[0] - 1])
        return program[:last + 1] + [node
                                     for node in program[last + 1:] if node.head.startswith(("class", "fun"))]
    dead = [node for node in tree.nodes(program) if node.tag and node.tag not in printed]
    dropped = {part for node in dead for part in (node.body or [node]) if not part.is_needed}
    # Without its call of `super.init`, an `init` would call another one of the parent's.
    dropped |= {node for node in dead if " init(" in " " + node.head}
    return tree.without(program, dropped.__contains__)


def programs(engine: Engine, language: str, seeds: Sequence[int], is_compiled: bool) -> dict[int, Program]:
    """By seed. Those that never end are left out."""
    drafts = {seed: first_draft(language, seed) for seed in seeds}

    def run(some: Sequence[Draft]) -> list[list[Event]]:
        return engine.events([tree.text(draft.program) for draft in some], language, "--keep-going")

    for _ in range(ROUNDS):
        unfinished = [draft for draft in drafts.values() if not draft.is_done]
        for draft, events in zip(unfinished, run(unfinished)):
            revise(draft, events, can_attempt=not is_compiled)
    return {seed: without_dead_code(draft.program, events) if is_compiled else draft.program
            for (seed, draft), events in zip(drafts.items(), run(list(drafts.values())))
            if all(event.kind != "stopped" for event in events)}
