"""How long `paralox grade` takes for a class, and whether every score is right."""

import csv
import io
import random
import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from runner import process, progress
from runner.context import Context
from runner.process import Command, RunFailed
from runner.tables import Table, figure

STUDENTS = 300
JOBS = 2
HOOKS = ("lookup(ask)", "write(ask)", "choose(ask, methods)")
LOOP = "while (true) {}"
HOG = "{ var hog = []; while (true) push(hog, [" + "Map(), " * 20 + "hog]); }"
FLOOD = "while (true) print \"spam\";"


@dataclass(frozen=True)
class Answer:
    path: Path
    kind: str
    points: float
    starter: str
    solution: str


def spoiled_by(statement: str) -> Callable[[Answer], bytes]:
    """Makes an answer in which every run meets the statement."""
    def spoil(answer: Answer) -> bytes:
        if answer.kind == "model":
            return (answer.solution + "".join(f"fun {hook} {{ {statement} }}\n" for hook in HOOKS)).encode()
        if answer.kind in ("classify", "identify"):
            # Of the programs for a mystery, one that fails early would still earn points. Any seed stays.
            return f"{answer.solution.splitlines()[0]}\n{statement}\n".encode()
        # On its own the statement would be a try-out, so it goes into a definition that the tests need.
        name = re.findall(r"^(?:var|fun|class) (\w+)", answer.solution, re.MULTILINE)[-1]
        return f"{answer.solution}\nvar {name} = object {{ x: fun () {{ {statement} }}() }};\n".encode()
    return spoil


FAULTS_IN_CODE = {"looping": LOOP, "exhausting memory": HOG, "flooding the output": FLOOD,
                  "bad syntax": "fun ("}
# Each of these earns nothing. None stands for a missing file.
FAULTS: dict[str, Callable[[Answer], bytes | None]] = {
    **{sort: spoiled_by(statement) for sort, statement in FAULTS_IN_CODE.items()},
    "not text": lambda answer: b"\xff\xfe\x00" + answer.solution.encode(),
    "commented out": lambda answer: "".join(f"// {line}\n" for line in answer.solution.splitlines()).encode(),
    "untouched": lambda answer: answer.starter.encode(),
    "missing": lambda answer: None,
}
FAULT_RATE = 0.25


def attempt(answer: Answer, dice: random.Random) -> tuple[str, bytes | None, float]:
    """What a student hands in: its sort, its bytes and the score that it deserves."""
    if dice.random() >= FAULT_RATE:
        if answer.kind in ("write", "repair") and dice.random() < FAULT_RATE:
            return "right with a failing try-out", f"{answer.solution}print nil();\n".encode(), answer.points
        return "right", answer.solution.encode(), answer.points
    sort = dice.choice(list(FAULTS))
    if answer.kind != "predict" or sort not in FAULTS_IN_CODE:
        return sort, FAULTS[sort](answer), 0
    variants = answer.solution.count(" ==\n")
    score = round(answer.points * (variants - 1) / variants, 2)
    return "partly right", f"{answer.solution}one line too many\n".encode(), score


def answers_of(context: Context, pack: Path, student: Path, starters: Path) -> Iterator[Answer]:
    process.run([context.options.paralox, "pack", "solve", pack, student], None, context.meter.timeout)
    for exercise in tomllib.loads((pack / "pack.toml").read_text(encoding="utf-8"))["exercise"]:
        name = exercise["id"] + (".txt" if exercise["kind"] == "predict" else ".lox")
        path = Path(exercise["unit"], exercise["id"], name)
        yield Answer(student / path, exercise["kind"], exercise.get("points", 1),
                     (starters / path).read_text(encoding="utf-8"),
                     (student / path).read_text(encoding="utf-8"))


def hand_in(context: Context, pack: Path, folder: Path) -> tuple[dict[tuple[str, str], float], Counter[str]]:
    """Gives the right score by student and exercise, and how many answers of each sort there are."""
    starters = context.scratch / "starters"
    process.run([context.options.paralox, "exercise", "init", starters, "--pack", pack], None,
                context.meter.timeout)
    dice = random.Random(1)
    scores = {}
    sorts: Counter[str] = Counter()
    for number in range(STUDENTS):
        student = f"student-{number:03}"
        progress.show(f"grading: writing {student}")
        for answer in answers_of(context, pack, folder / student, starters):
            sort, text, scores[student, answer.path.stem] = attempt(answer, dice)
            answer.path.unlink()
            if text is not None:
                # No two files are alike.
                answer.path.write_bytes(f"// by {student}\n".encode() + text)
            sorts[sort] += 1
    progress.show("")
    return scores, sorts


def scores_in(table: str) -> dict[tuple[str, str], float]:
    rows = csv.DictReader(io.StringIO(table.removeprefix("\ufeff")))
    return {(row["Student"], column): float(cell) for row in rows
            for column, cell in row.items() if column not in ("Student", "Score", "Points", "Problems")}


def run(context: Context) -> Iterator[Table]:
    pack, submissions = context.scratch / "pack", context.scratch / "submissions"
    process.run([context.options.paralox, "pack", "copy", "builtin", pack], None, context.meter.timeout)
    wanted, sorts = hand_in(context, pack, submissions)
    command: Command = [context.options.paralox, "grade", pack, submissions, "--jobs", str(JOBS),
                        "--format", "csv", "--out", context.scratch / "grades"]
    try:
        runs = [process.run_with_peak(command, None, context.meter.timeout)
                for _ in range(context.meter.repeat)]
    except RunFailed as failure:
        context.meter.complain(("class",), str(failure))
        return
    all_scores = [scores_in(finished.output) for finished, _ in runs]
    wrong = [key for key, score in wanted.items() if any(got.get(key) != score for got in all_scores)]
    if wrong:
        context.meter.complain(("class",), f"{len(wrong)} scores are wrong, the first for {wrong[0]}")
    best, megabytes = min(runs, key=lambda each: each[0].wall_seconds)
    mix = ", ".join(f"{count:,} {sort}" for sort, count in sorts.most_common())
    yield Table("Grading a class",
                f"The built-in course on {JOBS} threads, with every format written. Answers: {mix}.",
                ["submissions", "exercises", "scores right", "wall", "processor", "peak memory"],
                [[str(STUDENTS), str(len(wanted) // STUDENTS),
                  f"{len(wanted) - len(wrong):,} of {len(wanted):,}",
                  figure(best.wall_seconds, 1, " s"), figure(best.cpu_seconds, 1, " s"),
                  figure(megabytes, 0, " MB")]], text_columns=0)
