"""What looking a name up every time costs, against a binding that sticks."""

from collections.abc import Iterator
from itertools import product

from runner import sources
from runner.comparison import Comparison
from runner.context import Context
from runner.measure import Job
from runner.sections.programs import PROGRAMS
from runner.tables import Table, figure

# One program for each kind of call site. Uncached runs are too slow to take them all by default.
DEFAULT_PROGRAMS = ("fountain", "circuit", "formulas")
MODES = ("off", "mono", "poly")


def run(context: Context) -> Iterator[Table]:
    names = context.select(PROGRAMS if context.options.filter else DEFAULT_PROGRAMS)
    if not names:
        return
    cases, jobs = [], {}
    for name, model in product(names, context.options.models):
        path = PROGRAMS[name]
        cases.append(f"{name}, {model}")
        for mode in MODES:
            command = context.paralox(sources.variant(path, model), path, "--cache", mode)
            jobs[cases[-1], mode] = Job(command, sources.expected_output(path))
    comparison = Comparison(cases, context.meter.measure(jobs))
    rows = [[case, figure(comparison.results[case, "off"].seconds, 3, " s"),
             *comparison.speed_cells(case, MODES[1:], "off")] for case in cases]
    yield Table("Caches", "Whole-process speed relative to `--cache off`. Higher is faster.",
                ["program", *MODES], [*rows, comparison.mean_speed_row(MODES[1:], "off")])
