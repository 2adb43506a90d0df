"""Makes exports as the platforms lay them out, and grades each both zipped and unpacked."""

import csv
import io
import json
import shutil
import zipfile
from typing import Any, Union

from course_support import ANSWERS, PACK, CourseTest

Tree = dict[str, Union[str, bytes]]
WRONG = "fun twice(x) { return nil; }"


def answers(prefix: str = "", seed: str = "ada", **changes: Union[str, bytes, None]) -> Tree:
    """Right answers, but for those named. None leaves a file out. Only the seed "ada" is sure to be right."""
    texts = {name: changes.get(name.split(".")[0], text.replace("seed: ada", f"seed: {seed}"))
             for name, text in ANSWERS.items()}
    return {prefix + name: text for name, text in texts.items() if text is not None}


def zipped(files: Tree, method: int = zipfile.ZIP_DEFLATED) -> bytes:
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def own_problems(row: dict[str, Any]) -> list[str]:
    """Without the shared seed, which is in most of these tests."""
    return [problem for problem in row["problems"] if "is also used by" not in problem]


class ExportTest(CourseTest):
    def report(self, path: str, *options: str, pack: str = PACK) -> dict[str, Any]:
        report: dict[str, Any] = json.loads(self.succeed("grade", pack, path, "--format", "json", *options))
        return report

    def export(self, files: Tree, name: str = "export", pack: str = PACK) -> list[dict[str, Any]]:
        """The rows, which must be the same for the zip and the folder. The files are in `out`."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        with zipfile.ZipFile(self.folder / self.write(zipped(files), f"{name}.zip")) as archive:
            archive.extractall(self.folder / name)
        report = self.report(f"{name}.zip", "--out", "out", pack=pack)
        self.assertEqual(report, self.report(name, pack=pack))
        rows: list[dict[str, Any]] = report["students"]
        return rows

    def assert_rows(self, rows: list[dict[str, Any]], *expected: tuple[str, str, float]) -> None:
        self.assertEqual([(row["student"], row["id"], row["score"]) for row in rows], list(expected))

    def table(self, name: str) -> list[list[str]]:
        return list(csv.reader(io.StringIO((self.folder / name).read_text(encoding="utf-8-sig"))))
