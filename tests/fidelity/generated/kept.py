"""The programs that are not generated: one for each kind of disagreement that was found, and the puzzles.
Their `// expect` comments are checked by `paralox test`, and here their translations are run."""

import re
from pathlib import Path

from tree import Node, Program

TESTS = Path(__file__).resolve().parent.parent
FOLDERS = (TESTS / "kept", TESTS.parent.parent / "examples" / "languages")


def kept_programs(language: str) -> list[Program]:
    """Those that list the language among their variants."""
    sources = [path.read_text(encoding="utf-8") for folder in FOLDERS
               for path in sorted(folder.rglob("*.lox"))]
    return [[Node(source, is_needed=True)] for source in sources
            if language in " ".join(re.findall("^// variants:(.*)$", source, re.MULTILINE)).split()]
