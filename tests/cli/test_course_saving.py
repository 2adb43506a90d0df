"""A command that writes takes effect whole or not at all, and leaves nothing temporary."""

import json
import resource
import shutil
import signal
import unittest
from pathlib import Path
from typing import Any, Optional

from course_support import PACK, SAMPLES, SUITS_GRADESCOPE, CourseTest

Snapshot = dict[Path, Optional[bytes]]


class Saving(CourseTest):
    def snapshot(self) -> Snapshot:
        return {path: path.read_bytes() if path.is_file() else None for path in self.folder.rglob("*")}

    def assert_whole_or_nothing(self, *command: str) -> None:
        """A limit on the size of files fails a write as a full disk does. It rises until all of them fit."""
        before = self.snapshot()
        for size in (0, *(4 ** power for power in range(2, 15))):
            result = self.paralox(
                *command, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size)))
            if result.status == 0 and size > 0:
                break
            self.assert_refused(result, 74, "Nothing was changed.")
            self.assertEqual(self.snapshot(), before, size)
        self.assertNotEqual(self.snapshot(), before)
        self.assertEqual(list(self.folder.rglob("*.part")), [])

    def test_the_commands_of_a_pack(self) -> None:
        self.copy_pack()
        (self.folder / "empty").mkdir()
        for command in (("add", "pack", "two/more"), ("add", "new/pack", "one/first"), ("copy", PACK, "a/b"),
                        ("copy", PACK, "empty"), ("publish", PACK, "c/d.zip"), ("solve", PACK, "key")):
            with self.subTest(command):
                self.assert_whole_or_nothing("pack", *command)

    @unittest.skipUnless(SUITS_GRADESCOPE, "Gradescope needs Linux on x86-64")
    def test_the_autograder(self) -> None:
        program = self.write(b"\x7fELF\x02" + bytes(13) + b"\x3e\0")
        self.assert_whole_or_nothing("pack", "gradescope", PACK, "a/grader.zip", "--binary", program)

    def test_the_commands_of_a_student(self) -> None:
        self.assert_whole_or_nothing("exercise", "init", "work", "--pack", PACK, "--seed", "ada")
        self.write("my notes", "work/one/twice/lesson.md")
        self.write("my notes", "work/one/sign/lesson.md")
        self.assert_whole_or_nothing("exercise", "init", "work", "--seed", "bob")
        self.assertEqual(len(list(self.folder.glob("work/.paralox/copies/lesson.*.md"))), 2)
        self.write("my work", "work/one/twice/twice.lox")
        self.write("an earlier archive", "work/answers.zip")
        for command in (("zip",), ("reset", "twice"), ("hint", "twice")):
            with self.subTest(command):
                self.assert_whole_or_nothing("exercise", *command, "--in", "work")

    def test_new_grades_replace_the_old_and_nothing_else(self) -> None:
        self.hand_in("class/ada")
        self.write("print 1;", "class/smithjo_102_9_twice.lox")
        self.assert_whole_or_nothing("grade", PACK, "class", "--out", "out")
        self.write("mine", "out/feedback/notes.txt")
        (self.folder / "class/smithjo_102_9_twice.lox").unlink()
        (self.folder / "class/ada").rename(self.folder / "class/bob")
        self.assert_whole_or_nothing("grade", PACK, "class", "--out", "out")
        out = self.folder / "out"
        self.assertEqual(sorted(str(path.relative_to(out)) for path in out.rglob("*")),
                         ["feedback", "feedback/bob.txt", "feedback/notes.txt", "grades.csv", "grades.json",
                          "gradescope", "gradescope/bob", "gradescope/bob/results.json", "junit.xml"])

    def test_a_file_in_the_way_changes_nothing(self) -> None:
        self.hand_in("class/ada")
        self.write("old", "out/grades.csv")
        self.write("mine", "out/gradescope")
        before = self.snapshot()
        self.assert_refused(self.paralox("grade", PACK, "class", "--out", "out"), 74, "out/gradescope")
        self.assertEqual(self.snapshot(), before)

    def test_an_interrupt_in_the_middle_of_writing(self) -> None:
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            process = self.start("pack", "copy", "builtin", "copy",
                                 preexec_fn=lambda: signal.signal(number, signal.SIG_DFL))
            while process.poll() is None and not any(self.folder.iterdir()):
                pass
            process.send_signal(number)
            self.assertIn(self.finish(process).status, (-number, 0))
            if any(self.folder.iterdir()):
                self.assertEqual([path.name for path in self.folder.iterdir()], ["copy"])
                self.succeed("pack", "solve", "copy", "copy/key")
                shutil.rmtree(self.folder / "copy")


class Format1(CourseTest):
    def assert_has_members(self, new: Any, old: Any) -> None:
        self.assertIs(type(new), type(old))
        if isinstance(old, dict):
            for key, value in old.items():
                self.assert_has_members(new[key], value)
        elif isinstance(old, list):
            for new_item, old_item in zip(new, old):
                self.assert_has_members(new_item, old_item)

    def test_grades_json_keeps_its_members_and_is_replaced_whole(self) -> None:
        old = json.loads(self.read(self.write((SAMPLES / "grades-1.json").read_text(), "out/grades.json")))
        self.write("{}", "out/gradescope/bob/results.json")
        self.hand_in("class/ada")
        self.hand_in("class/cy", twice="fun twice(x) { return 8; }", sign=None)
        self.succeed("grade", PACK, "class", "--out", "out")
        new = json.loads(self.read("out/grades.json"))
        self.assert_has_members(new, old)
        self.assertEqual([new["format"], *(row["score"] for row in new["students"])],
                         [1, *(row["score"] for row in old["students"])])
        self.assertFalse((self.folder / "out/gradescope/bob").exists())
