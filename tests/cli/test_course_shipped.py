"""The course that comes with Paralox."""

import json
import re
import shutil
import subprocess
import sys
from collections import Counter
from pathlib import Path

from course_support import CourseTest
from harness import PARALOX

ROOT = Path(__file__).resolve().parents[2]
COURSE = ROOT / "course"


class ShippedCourse(CourseTest):
    def test_it_passes_verification(self) -> None:
        report = self.succeed("pack", "verify", "builtin")
        units = Counter(re.findall(r"^ok +(\w+)/", report, re.MULTILINE))
        self.assertEqual(list(units), ["closures", "classes", "prototypes", "multimethods", "parents",
                                       "models", "members", "languages"])
        self.assertGreaterEqual(sum(units.values()), 30)

    def test_each_exercise_has_hints_and_a_lesson_under_its_title(self) -> None:
        for entry in (COURSE / "pack.toml").read_text().split("[[exercise]]")[1:]:
            keys = dict(re.findall(r'^(\w+) = "(.*)"$', entry.partition("[[unit]]")[0], re.MULTILINE))
            lesson = (COURSE / keys["unit"] / keys["id"] / "lesson.md").read_text()
            self.assertTrue(lesson.startswith(f"# {keys['title']}\n"), keys["id"])
            self.assertIn("\n## Your task\n", lesson)
            self.assertIn("hints = [\n", entry)

    def test_the_examples_in_its_lessons_run(self) -> None:
        result = subprocess.run([sys.executable, ROOT / "tests/docs/run_examples.py", PARALOX,
                                 *COURSE.glob("*/*/lesson.md")], capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stdout)

    def test_a_student_can_go_from_nothing_to_every_point(self) -> None:
        self.succeed("exercise", "init", "class/ada", "--seed", "ada")
        self.succeed("pack", "solve", "builtin", "solved/ada")
        shutil.copytree(self.folder / "class/ada", self.folder / "class/idle")
        shutil.copytree(self.folder / "solved/ada", self.folder / "class/ada", dirs_exist_ok=True)
        self.assertIn("You have finished the course.", self.succeed("exercise", "next", "--in", "class/ada"))
        grades = self.grades(pack="builtin")
        self.assertEqual((grades["ada"]["score"], grades["idle"]["score"]), (grades["ada"]["points"], 0))
        self.assertNotIn("is missing", json.dumps(grades))
