"""`paralox repl`, on a pipe and on a terminal."""

from harness import CommandTest, Terminal

UP, LEFT, CTRL_C, CTRL_D = "\x1b[A", "\x1b[D", "\x03", "\x04"


class PipedTest(CommandTest):
    def test_values_are_shown_with_no_prompts(self) -> None:
        given = 'var a = 2;\r\nfun twice(n) {\n\n  return n * 2;\n}\ntwice(a)\nprint "p";\n"s"'
        self.assertEqual(self.paralox("repl", given=given), (0, '4\np\n"s"\n', ""))

    def test_closures_and_globals_outlast_errors(self) -> None:
        given = ('var next;\n{ var n = 0; next = fun () { n = n + 1; return n; }; next(); error("no"); }\n'
                 ')\nnext()\n')
        result = self.paralox("repl", given=given)
        self.assertEqual(result.out, "2\n")
        self.assertRegex(result.err, r"(?s)^no\n.*Expect expression")

    def test_a_long_entry_ends_on_its_last_line(self) -> None:
        items = '[1], // ) "\n\n"(\n[",\n' * 20_000
        self.assertEqual(self.paralox("repl", given=f"len([\n{items}0])\n7\n"), (0, "40001\n7\n", ""))

    def test_a_mistake_in_a_long_entry_is_reported(self) -> None:
        items = "1,\n" * 20_000
        result = self.paralox("repl", given=f"[\n{items}2 3]\n7\n")
        self.assertEqual(result.out, "7\n")
        self.assertIn("[line 20002] Error at '3'", result.err)

    def test_an_entry_that_never_ends_is_an_error(self) -> None:
        self.assertIn("Error at end", self.paralox("repl", given="fun f() {\n").err)

    def test_an_else_after_its_if_has_run_is_one_error_and_runs_nothing(self) -> None:
        for branch in ("else {\n  print 2;\n}", "else\n  print 2;", "else\n\n{\n  print 2;\n}",
                       "// no\nelse if (true)\n{\n  print 2;\n} else {\n  print 2;\n}"):
            with self.subTest(branch):
                result = self.paralox("repl", given=f"if (true) {{\n  print 1;\n}}\n{branch}\nprint 3;\n")
                self.assertEqual(result.out, "1\n3\n")
                self.assertEqual(result.err.count("Error"), 1, result.err)

    def test_the_body_of_a_broken_statement_does_not_run(self) -> None:
        for broken in ("class A extends B {\n  m() {\n\n    print 2;\n  }\n}", "if (a && b)\n  print 2;",
                       "fun f() {\n  let x;\n  print 2;\n}", "while (a === b)\n{\n  print 2;\n}",
                       "if x:\n  print(2)\n", "print (2;"):
            with self.subTest(broken):
                result = self.paralox("repl", given=f"{broken}\nprint 3;\n")
                self.assertEqual(result.out, "3\n")
                self.assertIn("Error", result.err)

    def test_a_broken_entry_goes_on_while_its_layout_does(self) -> None:
        for broken in ('for (let i=0; i<3;\n i++)\n print "in";', "for (let i=0; i<3;\ni++)\nprint 2;",
                       "function f()\n{\n  print 2;\n}", "function f()\n\n// Two.\n{\nprint 2;\n}",
                       "def f():\n  print(2);\n\n  print(2);\n  print(2)",
                       "if x:\n  print(2)\nelse:\n  print(2)",
                       "while (a && b)\n\nprint 2;", "if (a && b\nprint 2;", "if (a && b) print 2\n",
                       "let s = 1 +\n2;", 'let s = "\nprint 2;\n";', "let s = a\n.b();", "let n = 1", "i++",
                       "f(1 2", "f(1 2, fun () {\nprint 2;\n},\n2);", "# One, and two."):
            with self.subTest(broken):
                result = self.paralox("repl", given=f"{broken}\nprint 3;\n")
                self.assertEqual(result.out, "3\n")
                self.assertIn("Error", result.err)
                self.assertNotIn("in script", result.err)

    def test_a_broken_list_of_several_lines_is_one_error(self) -> None:
        for indentation in ("", "  "):
            result = self.paralox("repl", given=f"var xs = [1 2,\n{indentation}3,\n\n{indentation}4];\n5\n")
            self.assertEqual(result.out, "5\n")
            self.assertEqual(result.err.count("Error"), 1, result.err)
            self.assertIn("note: Add ',' between the items", result.err)

    def test_a_command_ends_a_broken_entry(self) -> None:
        result = self.paralox("repl", given="let n = 1\n:quit\n2\n")
        self.assertEqual(result.out, "")
        self.assertEqual(result.err.count("Error"), 1, result.err)

    def test_a_byte_order_mark_before_a_command(self) -> None:
        self.assertEqual(self.paralox("repl", given="\ufeff:quit\n1\n"), (0, "", ""))

    def test_exit(self) -> None:
        self.assertEqual(self.paralox("repl", given="exit(4)\n1\n"), (4, "", ""))

    def test_answers_stand_side_by_side(self) -> None:
        given = "var x = 1;\nfun get() { return x; }\nfun f() { var x = 2; return get(); }\nf()\n"
        self.assertEqual(self.paralox("repl", "--as", "lox", "--as", "scope=dynamic", given=given).out,
                         "  │ lox │ scope=dynamic\n≠ │ 1   │ 2\n")

    def test_commands(self) -> None:
        self.write("var loaded = 7;", "my file.lox")
        given = ":load my file.lox\n:reset lau\n:lod\nloaded\n:reset\nloaded\n:quit\n1\n"
        result = self.paralox("repl", given=given)
        self.assertEqual(result.out, "7\n")
        self.assertRegex(result.err, r"(?s)lua.*Did you mean ':load'.*Undefined variable 'loaded'")


class TerminalTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.open()

    def open(self, *arguments: str) -> None:
        self.terminal = Terminal(self, *arguments)
        self.terminal.read_until("lox> ")

    def enter(self, keys: str, prompt: str = "lox> ") -> str:
        """What is shown between the line typed and the next prompt."""
        self.terminal.type(keys + "\r")
        self.terminal.read_until("\n")
        return self.terminal.read_until(prompt)

    def test_editing(self) -> None:
        self.assertEqual(self.enter(f'"日é"{LEFT}{LEFT}本'), '"日本é"\n')

    def test_an_entry_of_several_lines(self) -> None:
        self.enter("fun f() {", "...> ")
        self.enter("\treturn 6 * 7;", "...> ")
        self.enter("}")
        self.assertEqual(self.enter("f()"), "42\n")

    def test_a_mistake_is_shown_at_once_but_a_lone_else_takes_its_block(self) -> None:
        self.assertIn("Error at 'extends'", self.enter("class A extends B {"))
        self.enter("else {", "...> ")
        self.assertNotIn("42", self.enter("print 6 * 7;", "...> "))
        self.assertIn("Error at 'else'", self.enter("}"))

    def test_completion(self) -> None:
        self.enter("var lighthouse = object { keeper: 1, keel: 2 };")
        self.assertEqual(self.enter("lighth\t.keep\t"), "1\n")
        self.terminal.type("lighthouse.kee\t")
        self.terminal.read_until("keel keeper")

    def test_history_lasts_between_runs(self) -> None:
        self.enter("20 + 3")
        self.assertEqual(self.enter(UP), "23\n")
        self.terminal.type(CTRL_D)
        self.terminal.read_all()
        self.assertEqual(self.terminal.process.returncode, 0)
        self.open("repl")
        self.assertEqual(self.enter(UP), "23\n")

    def test_ctrl_c_stops_the_running_entry_only(self) -> None:
        self.enter("var kept = 5;")
        for _ in range(4):
            self.enter("print 6 * 7; while (true) {}", "42")
            self.terminal.type(CTRL_C)
            self.assertIn("Interrupted.", self.terminal.read_until("lox> "))
        self.assertEqual(self.enter("kept"), "5\n")

    def test_ctrl_c_drops_the_entry_being_typed(self) -> None:
        self.enter("fun f() {", "...> ")
        self.terminal.type(CTRL_C)
        self.terminal.read_until("lox> ")
        self.assertEqual(self.enter("1 + 1"), "2\n")

    def test_a_program_reads_from_the_terminal(self) -> None:
        self.enter("print 6 * 7; readLine()", "42")
        self.terminal.type("typed\r")
        self.assertIn('"typed"', self.terminal.read_until("lox> "))
