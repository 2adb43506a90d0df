"""Makes programs that disagree as short as they can be."""

import re
from collections.abc import Sequence

import tree
from engine import Engine
from tree import Node
from trials import Trial, try_all


def symptom(trial: Trial) -> tuple[object, ...]:
    """A shorter program must disagree in the same way, or it may show some other fault."""
    assert trial.real
    messages = (re.sub(r"\d+", "", each.message) for each in (trial.preset, trial.real))
    both_fail = trial.preset.message and trial.real.message
    return trial.preset.ending, trial.real.ending, *(() if both_fail else messages)


def shrink(engine: Engine, language: str, trials: Sequence[Trial]) -> list[Trial]:
    """All at once, so that one run of the compiler serves them all."""
    shortest = list(trials)

    def still_wrong(candidates: list[tuple[int, list[Node]]]) -> list[tuple[int, list[Node], Trial]]:
        programs = [tree.without(shortest[index].program, dropped.__contains__)
                    for index, dropped in candidates]
        return [(index, dropped, trial)
                for (index, dropped), trial in zip(candidates, try_all(engine, language, programs))
                if trial.disagrees and symptom(trial) == symptom(shortest[index])]

    active = list(range(len(shortest)))
    for _ in range(100):
        spare: dict[int, list[Node]] = {}
        singles = [(index, [node]) for index in active for node in tree.nodes(shortest[index].program)
                   if not node.is_needed]
        for index, dropped, _ in still_wrong(singles):
            spare.setdefault(index, []).extend(dropped)
        # What can go alone can mostly go together. The longest such run wins.
        runs = [(index, nodes[:count]) for index, nodes in spare.items()
                for count in sorted({1, len(nodes) // 4 + 1, len(nodes) // 2 + 1, len(nodes)})]
        for index, trial in {index: trial for index, _, trial in still_wrong(runs)}.items():
            shortest[index] = trial
        active = list(spare)
        if not active:
            break
    return shortest
