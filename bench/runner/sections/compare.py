"""How long `compare` takes to run a lesson-sized program under every preset and explain the results."""

from collections.abc import Iterator

from runner.context import Context
from runner.measure import Job
from runner.sources import BENCH
from runner.tables import Table, figure

PROGRAM = BENCH / "compare" / "lesson.lox"


def run(context: Context) -> Iterator[Table]:
    if not context.select([PROGRAM.stem]):
        return
    results = context.meter.measure({
        (flags,): Job([context.options.paralox, "compare", *flags.split(), PROGRAM])
        for flags in ("--all", "--all --keep-going")})
    lines = len(PROGRAM.read_text(encoding="utf-8").splitlines())
    yield Table("Compare", f"A program of {lines} lines, from spawning the process to its exit.",
                ["options", "pairs explained", "time"],
                [[f"`{flags}`", str(result.output.count("\nWhy ")), figure(result.seconds * 1000, 1, " ms")]
                 for (flags,), result in results.items()])
