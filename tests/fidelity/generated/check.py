#!/usr/bin/env python3
"""Generates programs, and runs each under a preset and in its real language. See docs/fidelity.md."""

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
from kept import kept_programs
from shrink import shrink
from teeth import check_teeth
from trials import Trial, is_compiled, try_all

BATCH = 400
HEADINGS = ("Language  ", "Kept", "Generated", "Finish", "Fail", "Refused", "Disagree", "Set aside",
            "Untranslated",
            "Changes caught")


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


def check(engine: Engine, language: str, arguments: argparse.Namespace) -> bool:
    """Prints the language's row, and under it what is wrong. Tells whether all is well."""
    kept = try_all(engine, language, kept_programs(language))
    trials = gather(engine, language, arguments.seed, arguments.programs)
    caught, faults = ("", []) if arguments.no_teeth else check_teeth(engine, language, kept + trials)
    faults += [f"{tree.text(each.program)}// {each.refusal or 'It was set aside.'}"
               for each in kept if not each.real]
    endings = Counter(trial.real.ending for trial in trials if trial.real)
    wrong = sorted((each for each in kept + trials if each.disagrees),
                   key=lambda each: len(tree.text(each.program)))
    refusals = [trial.refusal for trial in trials if trial.refusal]
    cells = (len(kept), endings.total(), *(endings[ending] for ending in Ending), len(wrong),
             sum(trial.is_set_aside for trial in trials), f"{len(refusals) / len(trials):.0%}", caught)
    print(language.ljust(len(HEADINGS[0])),
          *(str(cell).rjust(len(name)) for cell, name in zip(cells, HEADINGS[1:])),
          sep="  ")

    reasons = Counter(re.sub(r"^.*?: |'\w+'|\b[A-F]\b(?![#+])|\d+", "", refusal) for refusal in refusals)
    for reason, count in reasons.most_common(arguments.refusals):
        print(f"{count:>8}  {reason}")
    for trial in shrink(engine, language, wrong[:arguments.show]):
        print(f"\n{tree.text(trial.program)}// preset: {trial.preset}\n// real:   {trial.real}")
    print(*(f"{fault}\n" for fault in faults), sep="", end="", flush=True)
    return not wrong and not faults


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paralox", metavar="PARALOX", type=Path, help="the path of the binary to test")
    parser.add_argument("languages", metavar="LANGUAGE", nargs="*", default=list(TOOLCHAINS),
                        help=f"{', '.join(TOOLCHAINS)}; all by default")
    parser.add_argument("--programs", metavar="N", type=int, default=300,
                        help="how many to compare in each language")
    parser.add_argument("--seed", metavar="N", type=int, default=0, help="that of the first program")
    parser.add_argument("--show", metavar="N", type=int, default=3,
                        help="how many disagreements to shrink and show")
    parser.add_argument("--refusals", metavar="N", type=int, default=0,
                        help="list the N commonest reasons for having no translation")
    parser.add_argument("--no-teeth", action="store_true", help="do not try the presets with a rule changed")
    arguments = parser.parse_intermixed_args()
    for name in set(arguments.languages) - set(TOOLCHAINS):
        parser.error(f"there is no language '{name}'; choose from {', '.join(TOOLCHAINS)}")
    if arguments.programs < 1:
        parser.error("--programs must be at least 1")
    print(*HEADINGS, sep="  ", flush=True)
    engine = Engine(arguments.paralox.resolve())
    return 0 if all([check(engine, language, arguments) for language in arguments.languages]) else 1


if __name__ == "__main__":
    sys.exit(main())
