"""`paralox grade` and its formats."""

import csv
import io
import json
import os
import zipfile
from xml.etree import ElementTree

from course_support import ALL_POINTS, ANSWERS, BY_NAME, PACK, CourseTest
from harness import Terminal


class Grading(CourseTest):
    def test_a_bad_file_is_reported_and_the_rest_are_graded(self) -> None:
        cases = {"missing": None, "misnamed": None, "link": None, "pipe": None, "twins": ANSWERS["twice.lox"],
                 "binary": b"\xff\xfe\x00", "huge": ANSWERS["twice.lox"] + " " * 70_000}
        for student, answer in cases.items():
            self.hand_in(f"class/{student}", twice=answer, who="")
        self.write(ANSWERS["twice.lox"], "class/misnamed/Twice.lox.txt")
        self.write("print 1;", "class/twins/old/twice.lox")
        os.symlink(f"{PACK}/one/twice/solution.lox", self.folder / "class/link/twice.lox")
        os.mkfifo(self.folder / "class/pipe/twice.lox")
        self.write("not an archive", "class/damaged.zip")

        grades = self.grades()
        self.assertIn("does not open", grades.pop("damaged")["problems"][0])
        phrases = {"missing": "twice.lox is missing.", "misnamed": "Is 'Twice.lox.txt' meant",
                   "link": "a link", "pipe": "not a plain file", "twins": "differ", "binary": "Line 1",
                   "huge": "64 KiB"}
        for student, phrase in phrases.items():
            self.assertEqual((grades[student]["score"], len(grades[student]["problems"])), (6.5, 1), student)
            self.assertIn(phrase, grades[student]["problems"][0])

    def test_answers_are_found_at_any_depth_and_in_archives(self) -> None:
        self.hand_in("class/deep/upload/homework")
        self.write("old", "class/deep/.paralox/copies/twice.lox")
        self.write("a roster", "class/roster.csv")
        with zipfile.ZipFile(self.folder / "class/deep.zip", "w", zipfile.ZIP_DEFLATED) as archive:
            for name, text in ANSWERS.items():
                archive.writestr(f"work\\{name}", text)
                archive.writestr(f"__MACOSX/work/{name}", b"\0")
        self.write((self.folder / "class/deep.zip").read_bytes(), "class/wrapped/answers.zip")
        self.assertEqual({name: grade["score"] for name, grade in self.grades().items()},
                         {"deep": ALL_POINTS, "wrapped": ALL_POINTS})
        self.assertIn("roster.csv' is neither", self.paralox("grade", PACK, "class").err)

    def test_the_number_of_jobs_changes_nothing(self) -> None:
        for number in range(12):
            self.hand_in(f"class/s{number}", twice=f"fun twice(x) {{ return x + {number} + clock(); }}")
        self.assertEqual(self.grades("--jobs", "1"), self.grades("--jobs", "5"))

    def test_a_pipe_is_written_to_and_not_replaced(self) -> None:
        self.hand_in("ada")
        os.mkfifo(self.folder / "pipe")
        with open(os.open(self.folder / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            self.succeed("grade", PACK, "ada", "--single", "--results", "pipe")
            self.assertEqual(json.loads(reader.read())["score"], ALL_POINTS)
        self.assertTrue((self.folder / "pipe").is_fifo())

    def test_a_copied_seed_is_noted_or_refused(self) -> None:
        self.hand_in("class/Ada")
        self.hand_in("class/bob")
        self.assertEqual(self.grades()["bob"]["problems"], ["The seed 'ada' is also used by Ada."])
        grades = self.grades(pack=self.copy_pack(BY_NAME))
        self.assertEqual((grades["Ada"]["score"], grades["bob"]["score"]), (ALL_POINTS, ALL_POINTS - 2))
        self.assert_refused(self.paralox("exercise", "init", "work", "--pack", "pack"), 64, "--seed")

    def test_every_format_agrees_and_keeps_text_as_text(self) -> None:
        student = '=Zoë, "<b>" & co'
        self.hand_in(f"class/{student}", twice='fun twice(x) { error("]]><i>" + chr(27)); }')
        self.assertIn("8.50 of 12.5", self.succeed("grade", PACK, "class", "--out", "out"))

        row = next(csv.DictReader(io.StringIO(self.read("out/grades.csv").removeprefix("\ufeff"))))
        self.assertEqual((row["Student"], row["Score"], row["twice"], row["unbind"]),
                         ("'" + student, "8.5", "0", "0.5"))
        self.assertEqual(json.loads(self.read("out/grades.json"))["students"][0]["student"], student)
        suite = ElementTree.fromstring(self.read("out/junit.xml"))[0]
        self.assertEqual(suite.attrib, {"name": student, "tests": "6", "failures": "1"})
        results = json.loads(self.read(f"out/gradescope/{student}/results.json"))
        self.assertEqual((results["score"], results["output_format"], results["test_output_format"]),
                         (sum(test["score"] for test in results["tests"]), "text", "text"))
        self.assertIn("]]><i>\\x1b", results["tests"][0]["output"])

    def test_a_terminal_gets_a_progress_bar(self) -> None:
        self.hand_in("class/ada")
        self.hand_in("class/bob")
        self.assertIn("[############------------] 2/2 bob", Terminal(self, "grade", PACK, "class").read_all())

    def test_mistakes_in_the_command(self) -> None:
        self.hand_in("class/ada")
        self.assert_refused(self.paralox("grade", PACK, "nowhere"), 66, "nowhere")
        self.assert_refused(self.paralox("grade", "class", "class"), 66, "no pack.toml")
        self.assert_refused(self.paralox("grade", PACK, "class/ada"), 64, "--single")
        self.assert_refused(self.paralox("grade", PACK, "class", "--out", "class/out"), 64, "--out")
        self.assert_refused(self.paralox("grade", PACK, "class", "--format", "gradescope"), 64, "--single")
