"""Runs jobs in turn, checks what they print, and keeps the best run of each."""

import math
from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from runner import process, progress
from runner.process import Command, RunFailed

Key = TypeVar("Key", bound=tuple[Hashable, ...])


@dataclass(frozen=True)
class Job:
    command: Command
    expected: str | None = None
    stdin: Path | None = None
    # The last line of output is the time to report, and is not compared.
    self_timed: bool = False
    # This line of output counts the work done, and the time is divided by it.
    work_line: int | None = None
    # Measuring memory costs a millisecond or so.
    weighed: bool = False
    # A failure is shown, but does not fail the whole run.
    optional: bool = False


@dataclass(frozen=True)
class Result:
    seconds: float
    megabytes: float
    output: str


# NaN spreads to every ratio and mean, so a failure can never improve a figure.
FAILED = Result(math.nan, math.nan, "")


def number_on_line(output: str, line: int) -> float:
    try:
        number = float(output.splitlines()[line - 1])
    except (IndexError, ValueError):
        number = math.nan
    if not number > 0:
        raise RunFailed(f"line {line} of the output is not a positive number")
    return number


def label(key: tuple[Hashable, ...]) -> str:
    return " / ".join(map(str, key))


@dataclass
class Meter:
    section: str
    repeat: int
    timeout: int
    cpu_time: bool
    failed: bool = False

    def measure(self, jobs: Mapping[Key, Job]) -> dict[Key, Result]:
        """Repeats go round all the jobs, so that a slow spell does not hit one job's every run."""
        best: dict[Key, Result] = {}
        turns = list(jobs) * self.repeat
        for done, key in enumerate(turns):
            if best.get(key) is FAILED:
                continue
            progress.show(f"{self.section} [{done + 1}/{len(turns)}] {label(key)}")
            try:
                result = self._run(jobs[key])
                best[key] = min(best.get(key, result), result, key=lambda run: run.seconds)
            except RunFailed as failure:
                best[key] = FAILED
                self.complain(key, str(failure), jobs[key].optional)
        progress.show("")
        return best

    def require_agreement(self, results: dict[Key, Result], reference: Key, other: Key) -> None:
        """For jobs whose right output is whatever a peer printed."""
        wanted, got = results[reference], results[other]
        if wanted is not FAILED and got is not FAILED and got.output != wanted.output:
            results[other] = FAILED
            self.complain(other, f"the output differs from that of {label(reference)}")

    def complain(self, key: Key, message: str, optional: bool = False) -> None:
        self.failed = self.failed or not optional
        progress.note(f"{self.section}: {label(key)}: {message}")

    def _run(self, job: Job) -> Result:
        if job.weighed:
            finished, megabytes = process.run_with_peak(job.command, job.stdin, self.timeout)
        else:
            finished, megabytes = process.run(job.command, job.stdin, self.timeout), math.nan
        output = finished.output
        seconds = finished.cpu_seconds if self.cpu_time else finished.wall_seconds
        if job.self_timed:
            seconds = number_on_line(output, output.count("\n") + 1)
            output = output.rpartition("\n")[0]
        if job.work_line:
            seconds /= number_on_line(output, job.work_line)
        if job.expected is not None and output != job.expected:
            raise RunFailed(f"printed {output[:80]!r} instead of {job.expected!r}")
        return Result(seconds, megabytes, output)
