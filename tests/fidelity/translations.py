#!/usr/bin/env python3
"""Runs the translations of the programs in translations/ in the real languages.

The programs use nothing on which the languages differ, so each must print what it prints under `classes`.
"""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

PROGRAMS = Path(__file__).resolve().parent / "translations"
LANGUAGES = ("python", "javascript", "ruby", "lua", "clos", "java", "csharp", "cpp")


def fault(paralox: str, program: Path, language: str) -> str:
    """What is wrong, or nothing. A line `// refused: LANGUAGE...` lists those that have no translation."""
    lines = program.read_text(encoding="utf-8").splitlines()
    is_refused = any(line.startswith("// refused:") and language in line.split() for line in lines)
    command = [paralox, "compare", str(program), "--as", "classes", "--as", language]
    command += ["--real", "--format", "json"]
    done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, encoding="utf-8",
                          check=False)
    if done.returncode != 0:
        return done.stderr
    report = json.loads(done.stdout)["programs"][0]
    translation = report["translations"][0]
    if "problem" in translation:
        return "" if is_refused else str(translation["problem"])
    if is_refused:
        return "It was not refused."
    if translation["real"]["ending"] != "finished":
        return str(translation["real"]["message"])
    expected, real = ([row["cells"][column]["text"] for row in report["rows"]
                       if row["cells"][column]["kind"] != "nothing"] for column in (0, -1))
    return "" if "\n".join(real) == "\n".join(expected) else f"It printed {real}, and Lox {expected}."


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paralox")
    parser.add_argument("languages", nargs="*", default=LANGUAGES)
    arguments = parser.parse_args()
    cases = list(product(sorted(PROGRAMS.glob("*.lox")), arguments.languages))
    with ThreadPoolExecutor(2) as pool:
        faults = list(pool.map(lambda case: fault(arguments.paralox, *case), cases))
    for (program, language), text in zip(cases, faults):
        if text:
            print(f"{program.name} in {language}: {text}")
    print(f"{faults.count('')} of {len(cases)} translations are right.")
    return 1 if any(faults) else 0


if __name__ == "__main__":
    sys.exit(main())
