"""`paralox pack`: an instructor's tools."""

import zipfile
from pathlib import Path

from course_support import ALL_POINTS, PACK, CourseTest


class Manifest(CourseTest):
    def test_a_mistake_is_reported_with_its_file_and_line(self) -> None:
        cases = [
            ("format = 1", "format = 3", "reads up to 2"),
            ('title = "Sample"', 'title = "Sample', "rror"),
            ("steps = 50_000", "steps = 0", "whole number from 1"),
            ("memory_mib = 2", "memory_mb = 2", "Did you mean 'memory_mib'?"),
            ('id = "twice"', 'id = "../twice"', "can't be an id"),
            ('id = "sign"', 'id = "twice"', "has this id too"),
            ('unit = "one"', 'unit = "ones"', "Did you mean 'one'?"),
            ('kind = "write"', 'kind = "essay"', "predict, classify"),
            ("points = 4", "points = nan", "a number from 0"),
            ('hints = ["Multiply.", "By two."]', 'hints = "Multiply."', "a list of texts"),
            ('variants = ["classes"]', 'variants = ["clases"]', "Did you mean 'classes'?"),
            ('variants = ["classes"]', 'variants = ["./native.so"]', "never loads native code"),
            ('"capture=copy", "zote"', '"classes", "lox"', "means the same"),
            ('"own", "holder"', '"own", "parent"', "No variant has write=parent"),
            ('reference = "this=callsite"', 'reference = "lox"', "same as the base"),
        ]
        manifest = Path(PACK, "pack.toml").read_text()
        for old, new, phrase in cases:
            with self.subTest(new):
                line = manifest[:manifest.index(old)].count("\n") + 1
                result = self.paralox("pack", "verify", self.copy_pack((old, new)))
                self.assert_refused(result, 65, f"pack/pack.toml:{line}: ", phrase)

    def test_all_mistakes_in_the_files_are_reported_at_once(self) -> None:
        self.copy_pack()
        (self.folder / "pack/one/borrow/program.lox").unlink()
        self.write("\nprint 1; // expect[ruby]: 1\nprint 2; // expect: 2\n", "pack/one/twice/tests/a.lox")
        self.write("twice(1);\n", "pack/one/twice/tests/b.lox")
        self.write("\n\nprint (;\n", "pack/one/twice/hidden/c.lox")
        self.write(b"\n\xff", "pack/one/who/lesson.md")
        self.assert_refused(self.paralox("pack", "verify", "pack"), 65, "5 mistakes",
                            "needs the file one/borrow/program.lox", "a.lox:2: 'ruby' is not one",
                            "b.lox:1: The test expects no", "c.lox:3: ", "lesson.md:2: ")

    def test_a_pack_from_windows_reads_the_same(self) -> None:
        for path in Path(PACK).rglob("*.*"):
            self.write("\ufeff" + path.read_text().replace("\n", "\r\n"), f"päck/{path.relative_to(PACK)}")
        self.succeed("pack", "publish", "päck", "students")
        self.hand_in("class/ada")
        self.assertEqual(self.grades(pack="päck")["ada"]["score"], ALL_POINTS)


class Tools(CourseTest):
    def test_each_kind_of_scaffold_verifies(self) -> None:
        for kind in ("predict", "classify", "identify", "write", "repair", "model"):
            self.succeed("pack", "add", "new", f"unit-{len(kind)}/my-{kind}", "--kind", kind)
        self.assertIn("6 exercises, 0 with flaws.", self.succeed("pack", "verify", "new"))
        self.assert_refused(self.paralox("pack", "add", "new", "other/my-write"), 64, "already has")
        self.assert_refused(self.paralox("pack", "add", "new", "../up"), 64, "UNIT/NAME")

    def test_verification_finds_each_sort_of_flaw(self) -> None:
        self.copy_pack(('"zote"', '"zote", "zote,words=late"'))
        self.write("fun twice(x) { return 8; }", "pack/one/twice/starter.lox")
        self.write("fun sign(x) { return 0; }", "pack/one/sign/solution.lox")
        self.write("== classes ==\nRex\n", "pack/one/borrow/solution.txt")
        self.write("print 1;", "pack/one/who/solution.lox")
        (self.folder / "pack/one/unbind/solution.lox").unlink()
        result = self.paralox("pack", "verify", "pack")
        self.assertEqual(result.status, 1)
        for phrase in ("twice/starter.lox: The starter already", "sign/solution.lox: The solution fails",
                       "The program prints:\n    == classes ==\n    Tom", "They may mean the same.",
                       "They differ on this program:", "unbind/solution.lox: The file is missing"):
            self.assertIn(phrase, result.out)

    def test_a_flawed_pack_is_not_published(self) -> None:
        self.copy_pack()
        self.write("fun twice(x) {}", "pack/one/twice/solution.lox")
        self.assertEqual(self.paralox("pack", "publish", "pack", "out").status, 1)
        self.assertFalse((self.folder / "out").exists())

    def test_the_students_copy_holds_no_secret_and_works(self) -> None:
        self.copy_pack()
        self.write("2 * x", "pack/one/twice/solution-draft.lox")
        self.succeed("pack", "publish", "pack", "students.zip")
        with zipfile.ZipFile(self.folder / "students.zip") as archive:
            everything = " ".join(name + archive.read(name).decode() for name in archive.namelist())
        self.assertNotRegex(everything, r"solution|hidden|4321|2 \* x|instructor alone")

        self.succeed("exercise", "init", "work", "--pack", "students.zip")
        self.write("fun twice(x) { return 8; }", "work/one/twice/twice.lox")
        self.assertIn("may have more tests", self.succeed("exercise", "check", "--in", "work"))
        self.assert_refused(self.paralox("exercise", "solution", "--in", "work"), 64, "no solution")
        self.assert_refused(self.paralox("grade", "students.zip", "work", "--single"), 65, "students' copy")

    def test_nothing_is_written_over(self) -> None:
        self.write("mine", "out/notes.txt")
        self.write("mine", "out.zip")
        for action, target in (("copy", "out"), ("solve", "out.zip"), ("gradescope", "out.zip")):
            self.assert_refused(self.paralox("pack", action, PACK, target), 74, "exists already")
