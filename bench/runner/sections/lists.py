"""The built-ins for lists: `sort` against Node.js's, and `map` and `filter` against loops."""

from collections.abc import Iterator
from itertools import product

from runner.context import INTERPRETED, Context
from runner.measure import Job
from runner.sources import BENCH, with_parameters
from runner.tables import Table, figure, ratio

FOLDER = BENCH / "lists"
MODES = {"native": (), "interpreter": INTERPRETED}
# The kind of item, and whether a function compares them, as sorting.lox numbers these.
SORTS = {"numbers": (0, 0), "numbers, by a function": (0, 1), "strings": (1, 0),
         "strings, by a function": (1, 1), "objects, by a key": (2, 1)}
SORTED_ITEMS = 1_000_000
MAPPED_ITEMS = 10_000_000


def milliseconds(seconds: float) -> str:
    return figure(seconds * 1000, 0, " ms")


def sorting_table(context: Context) -> Table:
    engines = [*MODES, *(["node"] if "node" in context.options.peers else [])]
    cases = list(product(SORTS, (100, SORTED_ITEMS)))
    jobs = {}
    for name, size in cases:
        kind, compares = SORTS[name]
        parameters = {"size": size, "rounds": SORTED_ITEMS // size, "kind": kind, "compares": compares}
        program = context.write(with_parameters(FOLDER / "sorting.lox", **parameters))
        for mode, flags in MODES.items():
            jobs[name, size, mode] = Job(context.paralox("classes", program, *flags), self_timed=True)
        if "node" in engines:
            jobs[name, size, "node"] = Job(["node", FOLDER / "sorting.js", *map(str, parameters.values())],
                                           self_timed=True)
    results = context.meter.measure(jobs)
    rows = []
    for name, size in cases:
        for mode in MODES:
            context.meter.require_agreement(results, (name, size, engines[-1]), (name, size, mode))
        times = [results[name, size, engine].seconds for engine in engines]
        rows.append([name, f"{size:,}", *map(milliseconds, times),
                     *(ratio(times[-1] / time) for time in times[:len(MODES)])])
    return Table("Sorting", f"{SORTED_ITEMS:,} shuffled items in all, in lists of the size given.",
                 ["items", "size", *engines, *(f"{mode} against {engines[-1]}" for mode in MODES)], rows)


def mapping_table(context: Context) -> Table:
    cases = list(product(enumerate(("map", "filter")), (4, 100, 1_000_000)))
    jobs = {}
    for ((index, name), size), by_loop, mode in product(cases, (0, 1), MODES):
        source = with_parameters(FOLDER / "mapping.lox", size=size, rounds=MAPPED_ITEMS // size,
                                 work=2 * index + by_loop)
        jobs[name, size, mode, by_loop] = Job(context.paralox("classes", context.write(source), *MODES[mode]),
                                              self_timed=True)
    results = context.meter.measure(jobs)
    rows = []
    for (_, name), size in cases:
        for mode in MODES:
            context.meter.require_agreement(results, (name, size, mode, 1), (name, size, mode, 0))
        rows.append([name, f"{size:,}", *(milliseconds(results[name, size, mode, by_loop].seconds)
                                          for mode, by_loop in product(MODES, (0, 1)))])
    return Table("Map and filter", f"{MAPPED_ITEMS:,} numbers in all, in lists of the size given. "
                 "The loop has the function's work written in its body.",
                 ["built-in", "size", *(mode + how for mode, how in product(MODES, ("", ", as a loop")))],
                 rows)


def run(context: Context) -> Iterator[Table]:
    tables = {"sorting": sorting_table, "mapping": mapping_table}
    for name in context.select(tables):
        yield tables[name](context)
