"""What the tests of exercises, packs and grading share."""

import json
import platform
import shutil
from pathlib import Path
from typing import Any, Union

from harness import IS_SELF_CONTAINED, CommandTest

SAMPLES = Path(__file__).resolve().parents[1] / "course"
PACK = str(SAMPLES / "pack-1")
ANSWERS = {path.name: path.read_text() for path in (SAMPLES / "answers-1").iterdir()}
ALL_POINTS = 12.5
BY_NAME = ('title = "Sample"', 'title = "Sample"\nseeds = "names"')
SUITS_GRADESCOPE = (platform.system(), platform.machine()) == ("Linux", "x86_64") and IS_SELF_CONTAINED


class CourseTest(CommandTest):
    def succeed(self, *arguments: str) -> str:
        result = self.paralox(*arguments)
        self.assertEqual(result.status, 0, result.out + result.err)
        return result.out

    def read(self, name: str) -> str:
        return (self.folder / name).read_text()

    def copy_pack(self, *replacements: tuple[str, str]) -> str:
        """The sample pack, with changes to its manifest."""
        shutil.rmtree(self.folder / "pack", ignore_errors=True)
        shutil.copytree(PACK, self.folder / "pack")
        manifest = self.read("pack/pack.toml")
        for old, new in replacements:
            self.assertIn(old, manifest)
            manifest = manifest.replace(old, new, 1)
        self.write(manifest, "pack/pack.toml")
        return "pack"

    def hand_in(self, folder: str, **changes: Union[str, bytes, None]) -> None:
        """Right answers, but for those named. None leaves a file out."""
        for name, right in ANSWERS.items():
            text = changes.get(Path(name).stem, right)
            if text is not None:
                self.write(text, f"{folder}/{name}")

    def grades(self, *options: str, pack: str = PACK) -> dict[str, Any]:
        """Of the folder `class`, by student."""
        report = json.loads(self.succeed("grade", pack, "class", "--format", "json", *options))
        return {student["student"]: student for student in report["students"]}
