#!/usr/bin/env python3
"""Runs the demo of a model in examples/models, and its twin in the real language. See docs/gallery.md."""

import argparse
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from languages import LANGUAGES, Command
from run import compare, execute
from twins import ROOT, TwinError, comments

MODELS = ROOT.parents[1] / "examples" / "models"
# These take long to install, so their twins are checked only where the compiler is there already.
OPTIONAL = {".go": "go", ".kt": "kotlinc"}


def commands(twin: Path) -> list[Command]:
    if twin.suffix == ".go":
        return [["go", "run", twin]]
    if twin.suffix == ".kt":
        return [["kotlinc", twin, "-include-runtime", "-d", "twin.jar"], ["java", "-jar", "twin.jar"]]
    for language in LANGUAGES:
        if language.suffix == twin.suffix:
            return [*language.build([twin]), language.run(twin)]
    raise TwinError("It is in no known language.")


def check(paralox: Path, twin: Path, scratch: Path) -> None:
    model, demo = MODELS / f"{twin.stem}.lox", MODELS / f"{twin.stem}-demo.lox"
    tested = execute([[paralox, "test", demo]], scratch)
    if tested.failed:
        raise TwinError("\n".join(["Paralox does not do what the comments expect.", *tested.output]))
    real = execute(commands(twin), scratch)
    # A twin may fail only for the reason that it states, so that a slip can't pass as agreement.
    reasons = comments(twin, r"\W+ Ends with: ")
    if real.failed and not any(reason in real.errors for reason in reasons):
        raise TwinError(f"It gives {real}")
    compare(execute([[paralox, "run", "--as", model, demo]], scratch), real)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paralox", metavar="PARALOX", type=Path, help="the path of the binary to test")
    paralox = parser.parse_args().paralox.resolve()
    status = 0
    for twin in sorted((ROOT / "gallery").glob("*.*")):
        compiler = OPTIONAL.get(twin.suffix)
        if compiler and not shutil.which(compiler):
            print(f"{twin.name:<16} skipped, as there is no {compiler}", flush=True)
            continue
        try:
            with tempfile.TemporaryDirectory(prefix="paralox-gallery-") as scratch:
                check(paralox, twin, Path(scratch))
            print(f"{twin.name:<16} agrees", flush=True)
        except (TwinError, OSError, subprocess.TimeoutExpired) as error:
            print(f"FAIL {twin.name}: {error}\n", file=sys.stderr)
            status = 1
    return status


if __name__ == "__main__":
    sys.exit(main())
