"""Other people's Lox programs against clox, as a check on code that nothing was tuned to."""

from collections.abc import Iterator

from runner.comparison import Comparison
from runner.context import Context
from runner.measure import FAILED, Job
from runner.tables import Table, figure


def run(context: Context) -> Iterator[Table]:
    options = context.options
    assert options.clox
    stems = [path.stem for path in options.external]
    paths = {path.stem if stems.count(path.stem) == 1 else str(path): path
             for path in options.external}
    names = context.select(paths)
    if not names:
        return
    work_lines = {name: dict(options.work_count).get(paths[name].stem) for name in names}
    jobs = {}
    for name in names:
        commands = {model: context.paralox(model, paths[name]) for model in options.models}
        commands["clox"] = [options.clox, paths[name]]
        for engine, command in commands.items():
            jobs[name, engine] = Job(command, stdin=options.stdin, work_line=work_lines[name],
                                     optional=engine == "clox")
    results = context.meter.measure(jobs)
    # A program that is beyond clox's limits still runs, but has no ratio.
    comparable = [name for name in names if results[name, "clox"] is not FAILED]
    comparison = Comparison(comparable, results)

    def time_cell(name: str, engine: str) -> str:
        seconds = results[name, engine].seconds
        return figure(seconds * 1000, 3, " ms each") if work_lines[name] else figure(seconds, 3, " s")

    rows = []
    for name in names:
        if not options.ignore_output and not work_lines[name]:
            for model in options.models:
                context.meter.require_agreement(results, (name, "clox"), (name, model))
        rows.append([name, time_cell(name, "clox"),
                     *(comparison.speed_cells(name, options.models, "clox") if name in comparable
                       else [time_cell(name, model) for model in options.models])])
    yield Table("External programs",
                "Whole-process speed relative to clox. Higher is faster. A program that clox "
                "cannot run shows times, and is left out of the mean.",
                ["program", "clox", *options.models],
                [*rows, comparison.mean_speed_row(options.models, "clox")])
