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
                ("// variants: lox self\nprint isa(A(), A); // expect: 1\n",
                 "// variants: lox self\nprint isa(A(), A); "
                 "// expect runtime error: Undefined variable 'A'.\n")):
            self.assertEqual(self.paralox("test", "--update", self.write(before)).status, 0)
            self.assertEqual((self.folder / "program.lox").read_bytes().decode(), after)

    def test_update_keeps_ordinary_comments_and_strings(self) -> None:
        rest = ('// Errors are values.\nprint 2; // Error handling // expect: 2\n'
                '// Error at the end is fine.\n'
                'print "see // expect: x"; // expect: see // expect: x\n')
        self.paralox("test", "--update", self.write("print 1; // expect: 0\n" + rest))
        self.assertEqual((self.folder / "program.lox").read_text(), "print 1; // expect: 1\n" + rest)

    def test_update_says_why_it_leaves_a_file_alone(self) -> None:
        for source, reason in (
                ("print 1; // expect: 1\nprint 2; // expect: 2\nprint 3 // expect: 3\n",
                 "erase 2 expectations"),
                ("print nope;\nprint 2; // expect: 2\n", "erase 1 expectation."),
                ('print "a" + chr(13);', "carriage return"),
                ("print 1; //expect: 1", "bad comments")):
            result = self.paralox("test", "--update", self.write(source))
            self.assertEqual((result.status, (self.folder / "program.lox").read_text()), (1, source))
            self.assertIn(reason, result.out)

    def test_a_comment_that_would_check_nothing_fails(self) -> None:
        for comments in ("// expect[lau]: 2", "// expect[./none.lox]: 2", "  // variants: lua",
                         "//variants: lua",
                         "// variants: lox\n// variants: lua", "// expect runtime eror: x", "//expect: 5",
                         "// expect [lua]: 5", "// expect[lua: 5", "// expect : 5", "// expect error: x",
                         "print; // expect compile error:"):
            result = self.paralox("test", self.write(comments))
            self.assertEqual(result.status, 1, comments)
            self.assertIn("bad comment", result.out, comments)

    def test_comments_that_only_seem_wrong_pass(self) -> None:
        for source in ("// expect the worst: nothing", "// expected: 1", "// expect[./libmine.so]: 1",
                       'var s = "\n// variants: none\n// expect: 1\n";',
                       'print "open; // expect compile error: Unterminated string.'):
            self.assertEqual(self.paralox("test", self.write(source)).out, "1 passed, 0 failed\n", source)

    def test_texts_that_look_alike_are_spelled_out(self) -> None:
        out = self.paralox("test", self.write('print "a" + chr(9); // expect: a\\t')).out
        self.assertRegex(out, r'expected +"a\\\\t"\n.*printed +"a\\t"\n')

    def test_an_errors_message_counts_as_output(self) -> None:
        source = 'var s = "x"; for (var i = 0; i < 22; i = i + 1) s = s + s; error(s);'
        for command in ("test", "--update", "--format=junit"), ("compare", "--format=json"), ("graph",):
            result = self.paralox(*command, self.write(source), "--max-output=1K")
            self.assertIn("Output limit of 1 KiB", result.out + result.err, command)
            self.assertLess(len(result.out + result.err), 9000, command)
        self.assertEqual((self.folder / "program.lox").read_text(), source)

    def test_a_search_follows_links_and_counts_each_file_once(self) -> None:
        self.write("", "d/good.lox")
        self.write("print 1;", "elsewhere/bad.lox")
        self.write(b"\0\5", "d/._good.lox")
        for name, target in ("link", "../elsewhere"), ("loop", "."), (".#good.lox", "nobody@host.1"):
            (self.folder / "d" / name).symlink_to(target)
        self.assertIn("\n1 passed, 1 failed", self.paralox("test", "d", "./d/good.lox", "elsewhere").out)
        self.assert_refused(self.paralox("test", ".", "--exclude", ""), 66,
                            "in '.', apart from what --exclude")

    def test_update_leaves_a_runaway_program_alone(self) -> None:
        self.assertEqual(self.paralox("test", "--update", self.write("while (true) print 1;")).status, 1)
        self.assertEqual((self.folder / "program.lox").read_text(), "while (true) print 1;")
