"""What each preset costs, against `classes`, on all the programs that it can run."""

import re
from collections.abc import Iterator
from pathlib import Path

from runner import process, sources
from runner.context import Context
from runner.measure import FAILED, Job
from runner.sections.programs import PROGRAMS, programs_in
from runner.tables import ABSENT, Table, geometric_mean, ratio

BASELINE = "classes"
PRESETS = ("python", "javascript", "ruby", "lua", "clos", "java", "csharp", "cpp", "self", "magpie", "rust",
           "zote", "madeup")


def indent(line: str) -> int:
    return len(line) - len(line.lstrip())


def with_nonlocals(context: Context, program: Path) -> Path:
    """Python wants `nonlocal` in a function that assigns an outer variable. The other presets ignore it."""
    lines = program.read_text(encoding="utf-8").splitlines()
    changed = list(lines)
    heads: list[int] = []
    at = 0
    explained = process.run([context.options.paralox, "explain", program], None, context.options.timeout)
    for row in explained.output.splitlines():
        if numbered := re.match(r" *(\d+) │ *(\S?)", row):
            at = int(numbered[1]) - 1
            heads = [head for head in heads if not numbered[2] or indent(lines[head]) < indent(lines[at])]
        elif "ƒ" in row:
            heads.append(at)
        elif heads and (outer := re.search(r"→ (\w+) +(?! |the local)", row)):
            if re.search(rf"(?<![.\w]){outer[1]} [-+*/%]?= ", lines[at]):
                changed[heads[-1]] = changed[heads[-1]].replace(") {", f") {{ nonlocal {outer[1]};", 1)
    return context.write("\n".join(changed))


def run(context: Context) -> Iterator[Table]:
    programs = PROGRAMS | programs_in("held_out")
    names = context.select(programs)
    jobs = {}
    for name in names:
        path = with_nonlocals(context, programs[name])
        for preset in (BASELINE, *PRESETS):
            jobs[name, preset] = Job(context.paralox(preset, path), sources.expected_output(programs[name]),
                                     optional=preset != BASELINE)
    results = context.meter.measure(jobs)
    costs = {preset: {name: results[name, preset].seconds / results[name, BASELINE].seconds
                      for name in names if results[name, preset] is not FAILED} for preset in PRESETS}
    rows = [[name, *(ratio(costs[preset][name]) if name in costs[preset] else ABSENT for preset in PRESETS)]
            for name in names]
    summary = [["geometric mean", *(ratio(geometric_mean(costs[preset].values())) for preset in PRESETS)],
               ["worst", *(ratio(max(costs[preset].values(), default=None)) for preset in PRESETS)]]
    yield Table("Presets",
                f"Time of the whole process, against `{BASELINE}`. Lower is faster. A program that relies on "
                "a rule which the preset lacks has no figure.",
                ["program", *PRESETS], rows + summary if rows else [])
