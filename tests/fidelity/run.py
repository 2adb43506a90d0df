#!/usr/bin/env python3
"""Runs each twin program on Paralox and on its real language, and compares. See docs/fidelity.md."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from languages import LANGUAGES, Command, Language
from twins import ROOT, Twin, TwinError, find_twins

TIMEOUT_SECONDS = 120
ROW = "{:<11} {:<11} {:>5} {:>6}  {}"


@dataclass(frozen=True)
class Answer:
    """Languages word their errors differently, so only the fact of one is compared."""

    output: list[str]
    failed: bool
    errors: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{self.output}, then an error\n{self.errors}".rstrip() if self.failed else str(self.output)


def execute(commands: Sequence[Command], folder: Path) -> Answer:
    """The answer of the last command, or of the first that fails."""
    answer = Answer([], failed=False)
    for command in commands:
        done = subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                              encoding="utf-8", timeout=TIMEOUT_SECONDS)
        answer = Answer(done.stdout.splitlines(), done.returncode != 0, done.stderr)
        if answer.failed:
            break
    return answer


def lox_answer(paralox: Path, twin: Twin, preset: str) -> Answer:
    """The preset's answer, once it is known to be that of the expect comments, and to be telling."""
    tested = execute([[paralox, "test", twin.lox]], ROOT)
    if tested.failed:
        raise TwinError("\n".join(["Paralox does not do what the comments expect.", *tested.output,
                                   tested.errors]))
    answer = execute([[paralox, "run", "--as", preset, twin.lox]], ROOT)
    for contrast in twin.contrasts:
        if execute([[paralox, "run", "--as", contrast, twin.lox]], ROOT) == answer:
            raise TwinError(f"The twin does not tell {preset} from {contrast}.")
        # Some values can't apply until other rules are changed, and those must not be the cause.
        groundwork = contrast.rpartition(",")[0]
        if groundwork != preset and execute([[paralox, "run", "--as", groundwork, twin.lox]], ROOT) != answer:
            raise TwinError(f"Only the last rule of {contrast} may change the answer.")
    return answer


def real_answer(language: Language, twin: Twin, scratch: Path) -> Answer:
    """A program may fail only for the reason that it states, so that a slip can't pass as agreement."""
    build = language.build([twin.real]) if twin.refusal else []
    answer = execute([*build, language.run(twin.real)], scratch)
    # Some languages wrap their messages.
    message = " ".join(answer.errors.split())
    if twin.refusal and not (answer.failed and twin.refusal in message):
        raise TwinError(f"{twin.real.name} should be refused with '{twin.refusal}', but gives {answer}")
    if answer.failed and not twin.refusal:
        raise TwinError(f"{twin.real.name} gives {answer}")
    return answer


def compare(lox: Answer, real: Answer) -> None:
    if real != lox:
        raise TwinError(f"The twins disagree.\nParalox: {lox}\nreal:    {real}")


def check_language(paralox: Path, language: Language, scratch: Path) -> bool:
    """Prints the language's row of the table, and its failures. Tells whether there were none."""
    twins = find_twins(language)
    # All at once, because starting javac takes longer than compiling.
    built = execute(language.build([twin.real for twin in twins if not twin.refusal]), scratch)
    if built.failed:
        raise TwinError(f"The {language.name} twins don't compile.\n{built.errors}")
    passed = []
    for twin in twins:
        try:
            compare(lox_answer(paralox, twin, language.preset), real_answer(language, twin, scratch))
            passed.append(twin)
        except TwinError as error:
            print(f"FAIL {twin.lox.relative_to(ROOT)}: {error}\n", file=sys.stderr)
    rules = {contrast.rpartition(",")[2].partition("=")[0] for twin in passed for contrast in twin.contrasts}
    print(ROW.format(language.name, language.preset, len(passed), len(twins) - len(passed),
                     " ".join(sorted(rules))), flush=True)
    return len(passed) == len(twins)


def main() -> int:
    known = {language.name: language for language in LANGUAGES}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paralox", metavar="PARALOX", type=Path, help="the path of the binary to test")
    parser.add_argument("languages", metavar="LANGUAGE", nargs="*", default=list(known),
                        help=f"{', '.join(known)}; all by default")
    arguments = parser.parse_args()
    for name in arguments.languages:
        if name not in known:
            parser.error(f"there is no language '{name}'; choose from {', '.join(known)}")
    if not arguments.paralox.is_file():
        parser.error(f"there is no file '{arguments.paralox}'")

    print(ROW.format("Language", "Preset", "Agree", "Failed", "Rules told apart"), flush=True)
    status = 0
    for name in arguments.languages:
        try:
            with tempfile.TemporaryDirectory(prefix="paralox-fidelity-") as scratch:
                if not check_language(arguments.paralox.resolve(), known[name], Path(scratch)):
                    status = 1
        except (TwinError, OSError, subprocess.TimeoutExpired) as error:
            print(f"FAIL {name}: {error}", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
