"""What ten times the input costs. Every program here prints its n."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import product

from runner.context import Context
from runner.measure import Job
from runner.sources import BENCH, with_parameters
from runner.tables import Table, figure, ratio


@dataclass(frozen=True)
class Case:
    n: int
    source: Callable[[int], str]
    constant_memory: bool = False


def repeated(*lines: str, prologue: str = "") -> Callable[[int], str]:
    """A source with n copies of each line in turn, numbered through `@`."""
    def source(n: int) -> str:
        body = (line.replace("@", str(index)) for line in lines for index in range(n))
        return "\n".join(["var total = 0;", prologue, *body, "print total;\n"])
    return source


def from_file(name: str) -> Callable[[int], str]:
    return lambda n: with_parameters(BENCH / "scaling" / f"{name}.lox", n=n)


CASES = {
    "source_length": Case(10_000, repeated(
        "{ var step = @ + 1; if (total < step) total = step; else print step; }")),
    "globals": Case(10_000, repeated("var global@ = 1;", "total = total + global@;")),
    "classes": Case(5_000, repeated(
        "class Kind@ { weight() { return 1; } }", "total = total + Kind@().weight();")),
    "fields_in_source": Case(10_000, repeated(
        "record.field@ = 1;", "total = total + record.field@;",
        prologue="class Record {} var record = Record();")),
    "fields_by_name": Case(20_000, from_file("fields_by_name")),
    "map_entries": Case(50_000, from_file("map_entries")),
    "string_growth": Case(300_000, from_file("string_growth")),
    "ascii_indexing": Case(100_000, from_file("ascii_indexing")),
    "unicode_indexing": Case(50_000, from_file("unicode_indexing")),
    "classes_in_a_loop": Case(20_000, from_file("classes_in_a_loop"), constant_memory=True),
    "literals_in_a_loop": Case(100_000, from_file("literals_in_a_loop"), constant_memory=True),
}


def run(context: Context) -> Iterator[Table]:
    names = context.select(CASES)
    models = context.options.models
    jobs = {}
    for name, factor in product(names, (1, 10)):
        case = CASES[name]
        program = context.write(case.source(case.n * factor))
        for model in models:
            jobs[name, model, factor] = Job(context.paralox(model, program), str(case.n * factor),
                                            weighed=case.constant_memory)
    results = context.meter.measure(jobs)

    def time_cell(name: str, model: str) -> str:
        small, large = (results[name, model, factor].seconds for factor in (1, 10))
        return f"{figure(large * 1000, 0, ' ms')} ({figure(large / small, 1, 'x')})"

    def memory_row(name: str, model: str) -> list[str]:
        small, large = (results[name, model, factor].megabytes for factor in (1, 10))
        return [name, model, figure(small, 1, " MB"), figure(large, 1, " MB"), ratio(large / small)]

    yield Table("Scaling", "Whole-process time at 10n, and its ratio to the time at n.",
                ["benchmark", "n", *models],
                [[name, f"{CASES[name].n:,}", *(time_cell(name, model) for model in models)]
                 for name in names])
    yield Table("Memory of short-lived classes", "Peak resident size.",
                ["benchmark", "model", "at n", "at 10n", "growth"],
                [memory_row(name, model) for name, model in product(names, models)
                 if CASES[name].constant_memory], text_columns=2)
