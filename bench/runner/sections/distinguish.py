"""How long `paralox distinguish` takes, for every rule and every pair of presets."""

import math
import re
from collections.abc import Iterator
from itertools import combinations

from runner import process
from runner.context import Context
from runner.measure import Job
from runner.tables import Table, figure

ALIKE = {"words=jit", "words=late"}


def pairs_by_subject(context: Context) -> dict[str, list[tuple[str, str]]]:
    """Reads the rules and presets from `paralox variants`."""
    listing = process.run([context.options.paralox, "variants"], None, context.meter.timeout).output
    rules, _, presets = listing.partition("\nPresets\n")
    pairs = {}
    for paragraph in rules.split("\n\n"):
        settings = re.findall(r"^    (\w+=\S+)", paragraph, re.MULTILINE)
        only = re.search(r"\[(.*) only\]", paragraph)
        if settings:
            pairs[settings[0].partition("=")[0]] = [
                (f"{model},{first}", f"{model},{second}")
                for model in context.options.models if not only or model in only[1]
                for first, second in combinations(settings, 2) if {first, second} != ALIKE]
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
                    "Each pair of values of a rule under each model that has it, and each pair of presets.",
                    ["rule", "pairs", "slowest", "most lines"], rows)
