"""The time and memory that a small script needs."""

from collections.abc import Iterator
from itertools import product

from runner.context import Context
from runner.measure import Job
from runner.sources import BENCH, expected_output
from runner.tables import Table, figure, ratio

SCRIPT = BENCH / "startup" / "hello.lox"


def run(context: Context) -> Iterator[Table]:
    if not context.select([SCRIPT.stem]):
        return
    commands = {model: context.paralox(model, SCRIPT) for model in context.options.models}
    if context.options.clox:
        commands["clox"] = [context.options.clox, SCRIPT]
    # Memory is measured in runs of its own, because measuring it takes as long as the script.
    results = context.meter.measure({
        (engine, quantity): Job(commands[engine], expected_output(SCRIPT),
                                weighed=quantity == "memory")
        for quantity, engine in product(("time", "memory"), commands)})
    clox = results.get(("clox", "time"))
    yield Table("Start-up", "A five-line script, from spawning the process to its exit.",
                ["engine", "time", "time against clox", "peak memory"],
                [[engine, figure(results[engine, "time"].seconds * 1000, 2, " ms"),
                  ratio(results[engine, "time"].seconds / clox.seconds if clox else None),
                  figure(results[engine, "memory"].megabytes, 1, " MB")] for engine in commands])
