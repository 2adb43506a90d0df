"""`paralox test` as a process. tests/lab covers what the comments mean."""

import json
from xml.etree import ElementTree

from harness import CommandTest


class TestCommandTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write("// variants: lox lua\nprint 1; // expect: 1", "suite/good.lox")
        self.write("print 2; // expect: 3", "suite/deep/bad.lox")
        self.write("no program", "suite/notes.txt")

    def test_a_folder_is_searched_and_failures_are_shown(self) -> None:
        self.assertEqual(self.paralox("test", "suite"), (1, (
            "FAIL suite/deep/bad.lox as classes\n"
            "  - line 1 expected  3\n"
            "  + line 1 printed   2\n"
            "\n"
            "2 passed, 1 failed\n"), ""))

    def test_excluding_files_and_choosing_variants(self) -> None:
        self.assertEqual(self.paralox("test", "-v", "--exclude", "deep/", "--as", "java", "suite"),
                         (0, "pass suite/good.lox as java\n1 passed, 0 failed\n", ""))

    def test_the_order_is_the_same_on_any_number_of_threads(self) -> None:
        for number in range(30):
            self.write(f"print {number};", f"suite/{number}.lox")
        alone = self.paralox("test", "suite", "--jobs", "1")
        self.assertEqual(self.paralox("test", "suite", "--jobs", "8"), alone)

    def test_finding_nothing_is_no_pass(self) -> None:
        self.assert_refused(self.paralox("test", "suite", "--exclude", ".lox"), 66, "no .lox files")
        self.assert_refused(self.paralox("test", "suiet"), 66, "Did you mean 'suite'?")

    def test_an_unreadable_file_fails_alone(self) -> None:
        (self.folder / "suite/lost.lox").symlink_to("nowhere")
        result = self.paralox("test", "suite")
        self.assertIn("suite/lost.lox", result.err)
        self.assertIn("2 passed, 2 failed", result.out)

    def test_runaway_programs_fail_by_default(self) -> None:
        self.write("while (true) {}", "runaway/loops.lox")
        self.write("while (true) print 12345;", "runaway/prints.lox")
        out = self.paralox("test", "runaway").out
        self.assertIn("--max-steps", out)
        self.assertIn("--max-output", out)

    def test_reports_for_other_programs(self) -> None:
        self.write('print "<&" + chr(27);', "suite/odd.lox")
        junit = ElementTree.fromstring(self.paralox("test", "suite", "--format", "junit").out)
        self.assertEqual((junit.get("tests"), len(junit.findall(".//failure"))), ("4", 2))
        report = json.loads(self.paralox("test", "suite", "--format", "json").out)
        self.assertEqual((report["passed"], report["failed"]), (2, 2))

    def test_update_rewrites_only_expectations(self) -> None:
        for before, after in (
                ("\ufeffprint 1; // expect: 2\r\n// Why.\r\n", "\ufeffprint 1; // expect: 1\r\n// Why.\r\n"),
                ("print 1;\nprint 2; // expect: 2\n// expect: 3\n",
                 "print 1; // expect: 1\nprint 2; // expect: 2\n"),
                ("error(1);", "error(1); // expect runtime error: 1"),
                ("print; // Error: Old.\n", "print; // expect compile error: Expect expression.\n"),
                ("// variants: lox lua\nprint isa(A(), A); // expect: 1\n",
                 "// variants: lox lua\nprint isa(A(), A); "
                 "// expect runtime error: Undefined variable 'A'.\n")):
            self.assertEqual(self.paralox("test", "--update", self.write(before)).status, 0)
            self.assertEqual((self.folder / "program.lox").read_bytes().decode(), after)

    def test_update_leaves_a_runaway_program_alone(self) -> None:
        self.assertEqual(self.paralox("test", "--update", self.write("while (true) print 1;")).status, 1)
        self.assertEqual((self.folder / "program.lox").read_text(), "while (true) print 1;")
