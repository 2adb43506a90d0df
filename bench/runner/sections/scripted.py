"""Models written in Lox, against the same work written out, and against a built-in rule that one copies."""

from collections.abc import Iterator
from itertools import product

from runner import sources
from runner.comparison import Comparison
from runner.context import INTERPRETED, Context
from runner.measure import Job
from runner.sections.programs import PROGRAMS
from runner.tables import Table, figure, ratio

MODELS = sources.BENCH.parent / "examples" / "models"
# NAME.lox runs under the model NAME, and NAME-plain.lox under the variant that it lists, the model's base.
LOOPS = sources.BENCH / "models"
# The flags, and the turns of the loop.
MODES = {"interpreter": (INTERPRETED, 5_000_000), "native": ((), 30_000_000)}

SCRIPT = MODELS / "callsite.lox"
BUILT_IN = "this=callsite"
SPECS = {BUILT_IN: f"classes,{BUILT_IN}", SCRIPT.name: str(SCRIPT)}


def run_gallery(context: Context) -> Iterator[Table]:
    names = context.select(sorted(path.name.removesuffix("-plain.lox") for path in LOOPS.glob("*-plain.lox")))
    jobs = {}
    for name, (mode, (flags, rounds)) in product(names, MODES.items()):
        plain = LOOPS / f"{name}-plain.lox"
        for side, spec, program in (("model", str(MODELS / f"{name}.lox"), LOOPS / f"{name}.lox"),
                                    ("plain", sources.comments(plain, "variants")[0], plain)):
            source = context.write(sources.with_parameters(program, rounds=rounds))
            jobs[name, mode, side] = Job(context.paralox(spec, source, *flags))
    results = context.meter.measure(jobs)

    def cells(name: str, mode: str) -> list[str]:
        model, plain = (name, mode, "model"), (name, mode, "plain")
        context.meter.require_agreement(results, plain, model)
        return [figure(results[plain].seconds / MODES[mode][1] * 1e9, 1, " ns"),
                ratio(results[model].seconds / results[plain].seconds)]

    yield Table("The gallery of models",
                "One turn of a loop that is written out under the model's base, and the time under the model "
                "divided by that. Lower is faster.",
                ["model", *(f"{mode}, {what}" for mode in MODES for what in ("written out", "model"))],
                [[name, *(cell for mode in MODES for cell in cells(name, mode))] for name in names])


def run(context: Context) -> Iterator[Table]:
    # A program that needs bound methods says so for prototypes, where they are not the default.
    names = context.select(name for name, path in PROGRAMS.items()
                           if "this=bound" not in sources.variant(path, "prototypes"))
    if not names:
        return
    results = context.meter.measure({
        (name, engine): Job(context.paralox(SPECS[engine], PROGRAMS[name]),
                            sources.expected_output(PROGRAMS[name]))
        for name, engine in product(names, SPECS)})
    comparison = Comparison(names, results)
    rows = [[name, figure(results[name, BUILT_IN].seconds, 3, " s"),
             *comparison.speed_cells(name, [SCRIPT.name], BUILT_IN)] for name in names]
    yield Table("A model written in Lox",
                f"Whole-process speed relative to `{BUILT_IN}`, on the programs that need no bound "
                "methods. Higher is faster.",
                ["program", *SPECS], [*rows, comparison.mean_speed_row([SCRIPT.name], BUILT_IN)])
