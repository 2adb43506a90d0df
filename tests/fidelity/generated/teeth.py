"""Shows that the comparison can fail: with any one rule changed, a preset must disagree with its language."""

import json
import tomllib
from collections.abc import Sequence
from pathlib import Path

import tree
from answers import agree
from engine import Engine
from trials import Trial

UNSEEN = Path(__file__).resolve().parent / "unseen.toml"


def changes_of(engine: Engine, language: str) -> list[str]:
    """Each other value of each rule, unless the preset's other rules forbid it, or make it mean the same."""
    table = json.loads(engine.call("variants", "--table", "--format", "json").stdout)
    column = table["variants"].index(language)
    changes = [f"{row['rule']}={value}" for row in table["rules"] if (cell := row["cells"][column])
               for value in row["values"] if value not in (cell["value"], *cell["alike"])]
    return [change for change in changes if engine.call("variants", f"{language},{change}").returncode == 0]


def is_caught(engine: Engine, variant: str, trials: Sequence[Trial]) -> bool:
    # Most changes show at once, so the batches start small.
    start, size = 0, 25
    while batch := trials[start:start + size]:
        answers = engine.answers([tree.text(trial.program) for trial in batch], variant)
        if any(trial.real and not agree(answer, trial.real) for trial, answer in zip(batch, answers)):
            return True
        start, size = start + size, size * 3
    return False


def is_listed(language: str, change: str) -> bool:
    """Whether the language is known to have no program that could show it."""
    entries = tomllib.loads(UNSEEN.read_text(encoding="utf-8"))["unseen"]
    return any(language in entry["in"].split()
               and {change, change.partition("=")[0]} & set(entry["changes"].split())
               for entry in entries)


def check_teeth(engine: Engine, language: str, trials: Sequence[Trial]) -> tuple[str, list[str]]:
    """How many changes were caught, and what is wrong."""
    agreeing = [trial for trial in trials if trial.real and not trial.disagrees]
    changes = changes_of(engine, language)
    caught = {change for change in changes if is_caught(engine, f"{language},{change}", agreeing)}
    verdicts = {True: "is caught, but listed in unseen.toml.", False: "is not caught."}
    faults = [f"{language},{change} {verdicts[change in caught]}"
              for change in changes if (change in caught) == is_listed(language, change)]
    return f"{len(caught)} of {len(changes)}", faults
