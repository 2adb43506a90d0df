"""What `paralox compare` says about a difference, and its sweeps and formats."""

import json
from pathlib import Path
from typing import Any

from harness import CommandTest

RULES = Path(__file__).resolve().parents[2] / "examples" / "rules"
SAME = "class A { m() {} } var a = A(); var same = a.m == a.m;\n"
TWO = ("--as", "classes", "--as", "prototypes")
LOOP = "var f; for (var i = 0; i < 1; i = i + 1) f = fun () { return i; };\n"


class BlameTest(CommandTest):
    def report(self, *arguments: str, given: str = "") -> Any:
        return json.loads(self.paralox("compare", "--format", "json", *arguments, given=given).out)

    def blame(self, source: str, *arguments: str, given: str = "") -> Any:
        return self.report(self.write(source), *arguments, given=given)["programs"][0]["blame"][0]

    def test_each_rule_is_blamed_for_its_example(self) -> None:
        examples = sorted(RULES.glob("*.lox"))
        self.assertTrue(examples)
        for example in examples:
            base = example.read_text().split("// variants:")[1].split()[0]
            blames = self.report(str(example), "--as", base, "--vary", example.stem)["programs"][0]["blame"]
            self.assertTrue(blames, example)
            for blame in blames:
                self.assertEqual([change["rule"] for change in blame["changes"]], [example.stem])
                self.assertTrue(blame["partings"], example)

    def test_harmless_differences_are_passed_over(self) -> None:
        blame = self.blame("class A { m() {} } var m = A().m; var t = clock();\n" + LOOP +
                           "var kept = f();\nprint readLine();\nprint kept;\nprint clock() - t;",
                           "--as", "lox", "--as", "lua", given="same\n")
        self.assertEqual([parting["line"] for parting in blame["partings"]][-1], 2)
        self.assertEqual([change["rule"] for change in blame["changes"]], ["loopvar"])

    def test_causes_other_than_rules(self) -> None:
        self.assertEqual(self.blame("class A {} print isa(A, Class);")["cause"], "model")

    def test_the_clock_neither_makes_nor_hides_a_difference(self) -> None:
        waits = "var start = clock(); while (clock() - start < 1) {} print clock();"
        self.assertEqual(self.paralox("compare", "--exit-code", self.write(waits)).status, 0)
        blame = self.blame(SAME + 'print str(same) + " at " + str(clock());', *TWO)
        self.assertEqual([change["rule"] for change in blame["changes"]], ["this"])

    def test_a_limit_hides_no_difference(self) -> None:
        for condition, cause in ("same", "rules"), ("isa(A, Class)", "model"):
            source = SAME + f"print 1;\nif ({condition}) print 2;\nwhile (true) {{}}"
            self.assertEqual(self.blame(source, *TWO, "--max-steps=1000")["cause"], cause)

    def test_a_slower_run_is_only_cut_short(self) -> None:
        source = SAME + "if (same) for (var i = 0; i < 100; i = i + 1) {}\nwhile (true) print 1;"
        self.assertEqual(self.blame(source, *TWO, "--max-steps=1000")["cause"], "limit")

    def test_one_result_by_different_lines(self) -> None:
        for source in "if (same) print 1;\nelse print 1;", "if (same) exit(0);":
            result = self.paralox("compare", self.write(SAME + source), *TWO, "--exit-code")
            self.assertEqual(result.status, 0, source)
            self.assertTrue(result.out.endswith(": the variants agree.\n"), result.out)

    def test_cells_that_differ_look_different(self) -> None:
        for source, cells in (('if (same) print "a" + chr(9); else print "a\\t";', r'"a\\\\t" +│ "a\\t"'),
                              ('if (same) print "·";', '│ · +│ "·"')):
            self.assertRegex(self.paralox("compare", self.write(SAME + source), *TWO).out, cells)

    def test_code_is_quoted_whole_after_a_string_of_several_lines(self) -> None:
        out = self.paralox("compare", self.write('var s = "a\nb"; print "x://y"; // note'), *TWO).out
        self.assertIn('b"; print "x://y"; │', out)

    def test_a_late_parting_is_out_of_reach_but_its_rule_is_found(self) -> None:
        blame = self.blame("for (var n = 0; n < 99999; n = n + 1) {}\n" + LOOP + "print f();",
                           "--vary", "loopvar")
        self.assertEqual((blame["beyondReach"], blame["changes"][0]["rule"]), (True, "loopvar"))

    def test_all_keep_going_and_exit_code(self) -> None:
        program = self.write(LOOP + "nil();\nprint f();")
        self.assertEqual(self.paralox("compare", "--all", "--exit-code", program).status, 0)
        result = self.paralox("compare", "--all", "--exit-code", "--keep-going", "--cost", program)
        self.assertEqual(result.status, 1)
        self.assertRegex(result.out, "'(loopvar|capture)' decides")
        self.assertIn("look-ups", result.out)

    def test_a_folder_gives_a_matrix(self) -> None:
        self.write(LOOP + "print f();", "set/a.lox")
        self.write("print 1;", "set/b.lox")
        out = self.paralox("compare", "set", "--as", "lox", "--as", "lua").out
        self.assertEqual([line.split() for line in out.splitlines()[1:3]],
                         [["≠", "set/a.lox", "A", "B", "loopvar"], ["set/b.lox", "A", "A"]])

    def test_output_stays_text(self) -> None:
        program = self.write(LOOP + 'print "<script>|" + chr(27) + str(f());')
        for form, text in ("html", "&lt;script&gt;|\\x1b1"), ("markdown", "&lt;script&gt;\\|\\\\x1b1"):
            out = self.paralox("compare", program, "--vary", "loopvar", "--format", form).out
            self.assertIn(text, out)
            self.assertNotIn("\x1b", out)
