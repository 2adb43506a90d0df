"""What each kind of member costs, against the plain spelling that does the same work."""

from collections.abc import Iterator
from itertools import product

from runner.context import INTERPRETED, Context
from runner.measure import Job
from runner.sources import BENCH, with_parameters
from runner.tables import Table, ratio

# In the order of spellings.lox, where each is followed by its plain spelling.
SPELLINGS = {"operator": "method", "remainder": "method", "right operator": "method",
             "comparison in an if": "method", "comparison as a value": "method",
             "operator of two classes": "method", "indexing": "method", "indexed write": "method",
             "getter": "method", "setter": "method", "setter with a result": "method",
             "static method": "function", "static variable": "global", "private field": "field",
             "declared fields": "init", "for ... in": "index loop"}
MODELS = ("classes", "prototypes", "multimethods")
# The flags, and how often the work is done.
MODES = {"native": ((), 50_000_000), "interpreter": (INTERPRETED, 10_000_000)}


def run(context: Context) -> Iterator[Table]:
    names = context.select(SPELLINGS)
    columns = list(product(MODES, MODELS))
    jobs = {}
    for name, (mode, model), is_plain in product(names, columns, (0, 1)):
        flags, calls = MODES[mode]
        source = with_parameters(BENCH / "members" / "spellings.lox", calls=calls,
                                 work=2 * list(SPELLINGS).index(name) + is_plain)
        jobs[name, mode, model, is_plain] = Job(context.paralox(model, context.write(source), *flags),
                                                self_timed=True)
    results = context.meter.measure(jobs)

    def cost(name: str, mode: str, model: str) -> str:
        member, plain = (name, mode, model, 0), (name, mode, model, 1)
        context.meter.require_agreement(results, plain, member)
        return ratio(results[member].seconds / results[plain].seconds)

    yield Table("Members", "The time of each, divided by that of its plain spelling.",
                ["member", "plain spelling", *(f"{model}, {mode}" for mode, model in columns)],
                [[name, SPELLINGS[name], *(cost(name, *column) for column in columns)] for name in names])
