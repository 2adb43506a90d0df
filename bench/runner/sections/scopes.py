"""What the scope rules that seek names at run time cost on call-heavy code."""

from collections.abc import Iterator
from itertools import product

from runner.context import Context
from runner.measure import Job
from runner.sources import BENCH, expected_output, with_parameters
from runner.tables import Table, figure, ratio

PROGRAMS = {path.stem: path for path in sorted((BENCH / "scopes").glob("*.lox"))}
DEPTHS = (1, 10_000)
RULES = ("hybrid", "late", "dynamic")


def run(context: Context) -> Iterator[Table]:
    cases = list(product(context.select(PROGRAMS), context.options.models, DEPTHS))
    jobs = {}
    for name, model, depth in cases:
        program = context.write(with_parameters(PROGRAMS[name], depth=depth))
        for rule in RULES:
            jobs[name, model, depth, rule] = Job(context.paralox(f"{model},scope={rule}", program),
                                                 expected_output(program))
    results = context.meter.measure(jobs)
    rows = []
    for name, model, depth in cases:
        default, *others = (results[name, model, depth, rule].seconds for rule in RULES)
        rows.append([name, model, f"{depth:,}", figure(default, 3, " s"),
                     *(ratio(seconds / default) for seconds in others)])
    yield Table("Scopes", "Whole-process time relative to the default, `hybrid`. Lower is faster.",
                ["program", "model", "call depth", *RULES], rows, text_columns=2)
