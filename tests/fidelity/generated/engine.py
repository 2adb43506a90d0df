"""Runs and translates programs with Paralox."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from answers import Answer, Ending, comparable

# Far more than a generated program takes, unless it never ends.
MAX_STEPS = 3000


@dataclass(frozen=True)
class Event:
    """A line of output, or an error."""

    kind: str
    text: str
    line: int
    statement: int  # For an error that the run survived: the line of the statement at the top level.


class Engine:
    def __init__(self, binary: Path) -> None:
        self.binary = binary

    def call(self, *arguments: str | Path, source: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.binary, *arguments], input=source, capture_output=True, encoding="utf-8")

    def events(self, sources: Sequence[str], variant: str, *options: str) -> list[list[Event]]:
        if not sources:
            return []
        with tempfile.TemporaryDirectory(prefix="paralox-fidelity-") as folder:
            paths = [Path(folder, f"{number}.lox") for number in range(len(sources))]
            for path, source in zip(paths, sources):
                path.write_text(source, encoding="utf-8")
            done = self.call("compare", *paths, "--as", variant, "--format", "json", "--full",
                             "--max-steps", str(MAX_STEPS), *options)
        if done.returncode != 0:
            raise RuntimeError(f"paralox compare ended with status {done.returncode}: {done.stderr}")
        programs = sorted(json.loads(done.stdout)["programs"], key=lambda each: int(Path(each["path"]).stem))
        return [[Event(cell["kind"], cell["text"], cell["line"], row["line"])
                 for row in program["rows"] for cell in row["cells"]] for program in programs]

    def answers(self, sources: Sequence[str], variant: str) -> list[Answer]:
        return [answer_of(events) for events in self.events(sources, variant)]

    def translate(self, source: str, language: str, unit: str) -> tuple[str, str]:
        """The code, or else why there is none."""
        done = self.call("translate", "-", "--to", language, *(["--unit", unit] if unit else []),
                         source=source)
        if done.returncode not in (0, 65):
            raise RuntimeError(f"paralox translate ended with status {done.returncode} on:\n{source}")
        return done.stdout, done.stderr.strip()


def answer_of(events: Sequence[Event]) -> Answer:
    output = tuple(comparable(event.text) for event in events if event.kind == "output")
    error = next((event for event in events if event.kind != "output"), None)
    if error is None:
        return Answer(output, Ending.FINISHED)
    return Answer(output, Ending.REFUSED if error.kind == "compile-error" else Ending.FAILED,
                  f"Line {error.line}: {error.text}")
