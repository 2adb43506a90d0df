"""Time and peak memory of whole programs, against their twins on other engines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from runner import sources
from runner.chart import draw_chart
from runner.comparison import Comparison
from runner.context import Context
from runner.measure import FAILED, Job
from runner.options import Options
from runner.process import Command
from runner.tables import ABSENT, Table, figure, ratio

PROGRAMS = {path.stem: path for path in sorted((sources.BENCH / "programs").glob("*.lox"))}


def peer_commands(options: Options, program: Path) -> dict[str, Command]:
    lua = program.with_suffix(".lua")
    packaged: dict[str, Command] = {
        "luajit-joff": ["luajit", "-joff", lua],
        # With the default limits its trace cache thrashes.
        "luajit": ["luajit", "-Omaxtrace=20000", "-Omaxmcode=65536", lua],
        "lua5.4": ["lua5.4", lua],
        "node": ["node", program.with_suffix(".js")],
    }
    commands = {peer: packaged[peer] for peer in options.peers if peer in packaged}
    if options.luau:
        commands["luau"] = [options.luau, "-O2", lua]
    if options.clox and sources.is_plain_lox(program):
        commands["clox"] = [options.clox, program]
    return commands


def measure(context: Context) -> Comparison:
    names = context.select(PROGRAMS)
    jobs = {}
    for name in names:
        path = PROGRAMS[name]
        commands = peer_commands(context.options, path)
        for model in context.options.models:
            commands[model] = context.paralox(sources.variant(path, model), path)
        for engine, command in commands.items():
            jobs[name, engine] = Job(command, sources.expected_output(path), weighed=True)
    return Comparison(names, context.meter.measure(jobs))


def speed_table(comparison: Comparison, engines: Sequence[str], baseline: str) -> Table:
    others = [engine for engine in engines if engine != baseline]
    rows = [[name, figure(comparison.results[name, baseline].seconds, 3, " s"),
             *comparison.speed_cells(name, others, baseline)]
            for name in comparison.shared(baseline)]
    return Table("Speed", f"Whole process, relative to {baseline}. Higher is faster.",
                 ["program", baseline, *others],
                 [*rows, comparison.mean_speed_row(others, baseline)])


def memory_table(comparison: Comparison, models: Sequence[str], peers: Sequence[str]) -> Table:
    def cell(program: str, engine: str) -> str:
        result = comparison.results.get((program, engine))
        if result is None:
            return ABSENT
        share = comparison.memory(program, engine, "clox") if engine in models else None
        return figure(result.megabytes, 1) + (f" ({ratio(share)})" if share and result is not FAILED else "")

    engines = [*models, *peers]
    return Table("Peak memory", "Peak resident size in MB, with the ratio to clox where it ran.",
                 ["program", *engines],
                 [[name, *(cell(name, each) for each in engines)] for name in comparison.programs])


def summary_table(comparison: Comparison, models: Sequence[str], peers: Sequence[str]) -> Table:
    rows = [[peer, str(len(comparison.shared(peer))),
             *(ratio(comparison.mean_speed(model, peer)) for model in models),
             *(ratio(comparison.mean_memory(model, peer)) for model in models)] for peer in peers]
    return Table("Against each peer",
                 "Geometric means of Paralox's speed (higher is better) and peak memory "
                 "(lower is better), over the programs that the peer runs.",
                 ["peer", "programs", *(f"{model} speed" for model in models),
                  *(f"{model} memory" for model in models)], rows)


def run(context: Context) -> Iterator[Table]:
    comparison = measure(context)
    if not comparison.programs:
        return
    models = context.options.models
    ran = dict.fromkeys(engine for _, engine in comparison.results)
    peers = [engine for engine in ran if engine not in models]
    baseline = (peers or models)[0]
    yield speed_table(comparison, [*models, *peers], baseline)
    yield memory_table(comparison, models, peers)
    yield summary_table(comparison, models, peers)
    if context.options.chart:
        chart = draw_chart(comparison, models, peers, baseline)
        context.options.chart.write_text(chart, encoding="utf-8")
