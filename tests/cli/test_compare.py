"""`paralox compare` as a process. tests/lab covers its rows and its table."""

from harness import PATIENCE, CommandTest, Terminal

BORROWING = """\
class Cup { init(drink) { this.drink = drink; } sip() { return this.drink; } }
class Jar { sip() { return "jam"; } }
var jar = Jar();
jar.drink = "milk";
jar.sip = Cup("tea").sip;
print jar.sip();
"""


class CompareTest(CommandTest):
    def test_the_three_models_by_default(self) -> None:
        status, out, err = self.paralox("compare", self.write(BORROWING))
        self.assertEqual(out.count("\nWhy "), 3)
        self.assertEqual((status, out.partition("\nWhy ")[0], err), (0, (
            "  line                   │ classes │ prototypes │ multimethods\n"
            "─────────────────────────┼─────────┼────────────┼─────────────\n"
            "≠    6  print jar.sip(); │ tea     │ milk       │ jam\n"
            "\n"
            "1 row differs (≠). 3 variants give 3 different results.\n"), ""))

    def test_runs_part_at_an_equality_though_it_is_no_look_up(self) -> None:
        start = "class A { m() {} } var a = A(); print 0;\nfun take() { return a.m; }\n"
        for code, line, sequel in [
            ("print a.m == a.m;", 3, "It went on to print “false”."),
            ("print take() == take();", 3, "It went on to print “true”."),
            ("if (take() != take())\n  print 1;", 3, "It printed nothing more."),
            ("if (a.m == a.m)\n  print 1;\nelse\n  print 2;", 3, "It went on to print “2”."),
            ("fun same(f, g) {\n  return f == g;\n}\nprint same(a.m, a.m);", 4, "print “true”."),
        ]:
            with self.subTest(code):
                program = self.write(start + code)
                out = self.paralox("compare", program, "--as", "classes", "--as", "equality=method").out
                self.assertIn(f"They part on line {line}:", out)
                self.assertIn(sequel, out)

    def test_chosen_variants_that_agree(self) -> None:
        program = self.write(BORROWING)
        out = self.paralox("compare", "--as", "lox", program, "--as", "prototypes,this=bound").out
        self.assertIn("│ lox │ prototypes,this=bound\n", out)
        self.assertIn("the variants agree", out)

    def test_a_plain_mistake_is_reported_once(self) -> None:
        self.assertEqual(self.paralox("compare", self.write("print;")),
                         (65, "", "[line 1] Error at ';': Expect expression.\n"))

    def test_runaway_programs_are_cut_off_by_default(self) -> None:
        self.assertIn("--max-steps", self.paralox("compare", self.write("while (true) {}")).out)
        out = self.paralox("compare", self.write('while (true) print "again and again";')).out
        self.assertIn("--max-output", out)
        self.assertIn("the runs were cut off", out)
        self.assertLess(len(out.splitlines()), 30)

    def test_every_column_gets_the_input(self) -> None:
        out = self.paralox("compare", self.write("print readLine();"), given="hello\n").out
        self.assertEqual(out.count("│ hello"), 3)

    def test_input_that_is_not_read_is_not_waited_for(self) -> None:
        self.assertEqual(self.start("compare", self.write("print 1;")).wait(PATIENCE), 0)

    def test_it_fits_the_terminal_and_honours_no_color(self) -> None:
        program = self.write(BORROWING + 'print "a line that is much too long for any one of the columns";')
        self.assertIn("\x1b[", Terminal(self, "compare", program).read_all())
        plain = Terminal(self, "compare", program, columns=60, NO_COLOR="1").read_all()
        self.assertNotIn("\x1b", plain)
        self.assertIn("≠", plain)
        self.assertLessEqual(max(map(len, plain.splitlines())), 60)
