"""The real languages, and how to build and run a program in each."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]

# The programs are tiny, so the optimising compiler and the parallel collector only cost time.
JVM_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")


@dataclass(frozen=True)
class Language:
    """Its commands run in a scratch folder."""

    name: str
    preset: str
    suffix: str
    run: Callable[[Path], Command]
    build: Callable[[Sequence[Path]], Sequence[Command]] = lambda sources: []


LANGUAGES = (
    Language("javascript", "javascript", ".js", lambda source: ["node", source]),
    Language("lua", "lua", ".lua", lambda source: ["lua5.4", source]),
    Language("python", "python", ".py", lambda source: ["python3", "-I", source]),
    Language("ruby", "ruby", ".rb", lambda source: ["ruby", "--disable-gems", source]),
    Language("clos", "clos", ".lisp", lambda source: ["sbcl", "--script", source]),
    Language(
        "java", "java", ".java",
        run=lambda source: ["java", *JVM_OPTIONS, "-cp", ".", source.stem],
        build=lambda sources: [["javac", *(f"-J{option}" for option in JVM_OPTIONS), "-d", ".", *sources]],
    ),
    Language(
        "rust", "rust", ".rs",
        run=lambda source: [f"./{source.stem}"],
        build=lambda sources: [["rustc", "--edition=2021", source] for source in sources],
    ),
)
