"""How long `paralox distinguish` takes, for every rule and every pair of presets."""

import math
import re
from collections.abc import Iterator
from itertools import combinations

from runner import process
from runner.context import Context
from runner.measure import Job
from runner.sources import BENCH
from runner.tables import Table, figure

ALIKE = {"words=jit", "words=late"}


def pairs_by_subject(context: Context) -> dict[str, list[tuple[str, str]]]:
    """Each rule's example names its values, with any other setting that they need in order to matter."""
    pairs = {}
    for example in sorted((BENCH.parent / "examples" / "rules").glob("*.lox")):
        specs = example.read_text(encoding="utf-8").partition("// variants:")[2].splitlines()[0].split()
        pairs[example.stem] = [pair for pair in combinations(specs, 2)
                               if {spec.rpartition(",")[2] for spec in pair} != ALIKE]
    listing = process.run([context.options.paralox, "variants"], None, context.meter.timeout).output
    presets = listing.partition("\nPresets\n")[2]
    pairs["presets"] = list(combinations(re.findall(r"^  (\w+)  ", presets, re.MULTILINE), 2))
    return {subject: each for subject, each in pairs.items() if each}


def run(context: Context) -> Iterator[Table]:
    pairs = pairs_by_subject(context)
    rows = []
    for subject in context.select(pairs):
        results = context.meter.measure({
            pair: Job([context.options.paralox, "distinguish", *pair]) for pair in pairs[subject]}).values()
        # A failure is the slowest of all.
        slowest = max((each.seconds for each in results), key=lambda time: (math.isnan(time), time))
        longest = max(len(each.output.splitlines()) for each in results)
        rows.append([subject, str(len(results)), figure(slowest, 2, " s"), str(longest)])
    if rows:
        yield Table("Telling variants apart",
                    "Each pair of the variants in a rule's example, and each pair of presets.",
                    ["rule", "pairs", "slowest", "most lines"], rows)
