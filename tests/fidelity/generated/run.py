#!/usr/bin/env python3
"""Generates programs, runs each under a preset and in its real language, and compares. See docs/fidelity.md."""

import argparse
import re
import sys
from collections import Counter
from pathlib import Path

import drafts
import tree
from answers import Ending
from batches import TOOLCHAINS
from engine import Engine
from shrink import shrink
from trials import Trial, is_compiled, try_all

BATCH = 400
ROW = "{:<11} {:>8} {:>8} {:>8} {:>8} {:>13} {:>10} {:>9}"


def gather(engine: Engine, language: str, first_seed: int, count: int) -> list[Trial]:
    """Goes through the seeds until that many programs have run on both sides."""
    trials: list[Trial] = []
    seed = first_seed
    while (missing := count - sum(trial.real is not None for trial in trials)) > 0:
        seeds = range(seed, seed + min(BATCH, 2 * missing + 10))
        programs = drafts.programs(engine, language, seeds, is_compiled(language))
        for trial in try_all(engine, language, list(programs.values())):
            if missing > 0:
                trials.append(trial)
                missing -= trial.real is not None
        seed = seeds.stop
    return trials


def report(engine: Engine, language: str, trials: list[Trial], arguments: argparse.Namespace) -> bool:
    endings = Counter(trial.real.ending for trial in trials if trial.real)
    wrong = [trial for trial in trials if trial.disagrees]
    untranslated = [trial for trial in trials if trial.refusal]
    print(ROW.format(language, endings.total(), *(endings[ending] for ending in Ending),
                     f"{len(untranslated) / len(trials):.0%}", sum(trial.is_set_aside for trial in trials),
                     len(wrong)), flush=True)
    if arguments.refusals:
        reasons = Counter(re.sub(r"^.*?: |'\w+'|\b[A-F]\b(?![#+])|\d+", "", each.refusal)[:150] for each in untranslated)
        for reason, count in reasons.most_common(arguments.refusals):
            print(f"{count:>8}  {reason}")
    wrong.sort(key=lambda trial: len(tree.text(trial.program)))
    for trial in shrink(engine, language, wrong[:arguments.show]):
        print(f"\n{tree.text(trial.program)}// preset: {trial.preset}\n// real:   {trial.real}")
    return not wrong


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paralox", metavar="PARALOX", type=Path, help="the path of the binary to test")
    parser.add_argument("languages", metavar="LANGUAGE", nargs="*", default=list(TOOLCHAINS))
    parser.add_argument("--programs", metavar="N", type=int, default=200, help="to compare for each language")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="of the first program")
    parser.add_argument("--show", metavar="N", type=int, default=3, help="how many disagreements to shrink and show")
    parser.add_argument("--refusals", metavar="N", type=int, default=0,
                        help="list the N commonest reasons for having no translation")
    arguments = parser.parse_args()
    engine = Engine(arguments.paralox.resolve())
    print(ROW.format("Language", "Compared", "Finish", "Fail", "Refused", "Untranslated", "Set aside", "Disagree"), flush=True)
    passed = [report(engine, language, gather(engine, language, arguments.seed, arguments.programs), arguments)
              for language in arguments.languages]
    return 0 if all(passed) else 1


if __name__ == "__main__":
    sys.exit(main())
