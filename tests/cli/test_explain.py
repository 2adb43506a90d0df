"""`paralox explain` as a process. test_snapshots.py covers what it says."""

from harness import CommandTest


class ExplainTest(CommandTest):
    def test_the_program_does_not_run(self) -> None:
        self.assertEqual(self.paralox("explain", self.write("print 6 * 7;")), (0, " 1 │ print 6 * 7;\n", ""))

    def test_compile_errors_are_those_of_the_variant(self) -> None:
        program = self.write("print missing;")
        self.assertIn("no line declares", self.paralox("explain", program).out)
        self.assert_refused(self.paralox("explain", program, "--as", "scope=early"), 65, "'missing'")

    def test_it_fits_the_screen_and_shows_escapes_as_text(self) -> None:
        program = self.write('fun f(amount) { return fun () { return "\x1b[2J" + str(amount) + unit; }; }')
        for options in [[], ["--bytecode"]]:
            out = self.paralox("explain", program, *options, variables={"COLUMNS": "44"}).out
            self.assertIn("\\x1b[2J", out)
            self.assertNotIn("\x1b", out)
            self.assertLessEqual(max(map(len, out.splitlines())), 44)
