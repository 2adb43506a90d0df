"""`paralox explain`, against reviewed output. UPDATE_SNAPSHOTS=1 rewrites that output."""

import os
from pathlib import Path

from harness import CommandTest

SNAPSHOTS = Path(__file__).resolve().parent / "snapshots"


class SnapshotTest(CommandTest):
    maxDiff = None

    def explained(self, program: Path, options: list[str]) -> str:
        """The output under each variant that the program's first line names."""
        sections = []
        for spec in program.read_text(encoding="utf-8").splitlines()[0].removeprefix("// variants:").split():
            result = self.paralox("explain", str(program), "--as", spec, *options)
            self.assertEqual((result.status, result.err), (0, ""))
            sections.append(f"==== {spec}\n{result.out}")
        return "\n".join(sections)

    def check(self, suffix: str, *options: str) -> None:
        programs = sorted(SNAPSHOTS.glob("*.lox"))
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program.name):
                snapshot = program.with_suffix(suffix)
                actual = self.explained(program, list(options))
                if os.environ.get("UPDATE_SNAPSHOTS"):
                    snapshot.write_text(actual, encoding="utf-8")
                self.assertEqual(snapshot.read_text(encoding="utf-8"), actual, "See ./dev snapshots")

    def test_bindings(self) -> None:
        self.check(".bindings.txt")

    def test_bytecode(self) -> None:
        self.check(".bytecode.txt", "--bytecode")
