"""Runs programs on both sides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import tree
from answers import Answer, agree
from batches import TOOLCHAINS, run_all
from engine import Engine
from exclusions import is_out_of_scope
from tree import Program


@dataclass(frozen=True)
class Trial:
    program: Program
    preset: Answer
    # None if the program has no translation, and then `refusal` says why.
    real: Answer | None
    refusal: str
    is_set_aside: bool = False

    @property
    def disagrees(self) -> bool:
        return self.real is not None and not agree(self.preset, self.real)


def is_compiled(language: str) -> bool:
    return TOOLCHAINS[language].build is not None


def try_all(engine: Engine, language: str, programs: Sequence[Program]) -> list[Trial]:
    sources = {f"p{number}": tree.text(program) for number, program in enumerate(programs)}
    translations = {unit: engine.translate(source, language, unit if is_compiled(language) else "")
                    for unit, source in sources.items()}
    real = run_all(language, {unit: code for unit, (code, _) in translations.items() if code})
    trials = [Trial(program, preset, real.get(unit), translations[unit][1])
              for unit, program,
              preset in zip(sources, programs, engine.answers(list(sources.values()), language))]
    return [replace(trial, real=None, is_set_aside=True)
            if trial.disagrees and is_out_of_scope(engine, language, source) else trial
            for trial, source in zip(trials, sources.values())]
