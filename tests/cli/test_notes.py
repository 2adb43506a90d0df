"""Errors that say what to write instead, and point at the mistake."""

import json
import random
import re
from pathlib import Path

from harness import CommandTest, Terminal

SAMPLES = Path(__file__).parent / "notes"
PROGRAMS = Path(__file__).parents[1] / "corpus" / "programs"
ERROR = re.compile(r"^\[line (\d+)\] Error", re.MULTILINE)
NOTE = re.compile(r"^note: .*", re.MULTILINE)
LEXEME = re.compile(r'//[^\n]*|"[^"]*"|[;()\[\]{}]')
NO_SEMICOLON = "var a = 1\n\nprint a;\n"
SEMICOLON_NOTE = "Add ';' at the end of line 1."


def places_of(sign: str, source: str) -> list[int]:
    """Where the sign stands outside strings and comments, or for a quote, where it ends or starts one."""
    found = [each for each in LEXEME.finditer(source) if each[0][0] == sign]
    return sorted({at for each in found for at in (each.start(), each.end() - 1)})


def lines_that_cure(damaged: str, at: int) -> set[int]:
    """The line of a deleted sign. If it stood alone there, it may as well follow the code above."""
    line = damaged.count("\n", 0, at) + 1
    code = [text.split("//")[0].strip(" ;,)") for text in damaged.split("\n")]
    above = max((number for number in range(1, line + 1) if code[number - 1]), default=line)
    return {line, above}


class NotesTest(CommandTest):
    def errors(self, source: str) -> str:
        return self.paralox("run", "--max-steps", "1000", self.write(source)).err

    def test_each_try_gives_one_error_and_the_right_note(self) -> None:
        lines = (SAMPLES / "tries.txt").read_text(encoding="utf-8").splitlines()[2:]
        for program, words in (line.split(" ⇒") for line in lines if "⇒" in line):
            with self.subTest(program):
                said = self.errors(program.replace("¶", "\n"))
                self.assertNotEqual(said, "")
                self.assertLessEqual(len(ERROR.findall(said)), 1, said)
                notes = "\n".join(NOTE.findall(said))
                if words:
                    self.assertIn(words.strip(), notes, said)
                else:
                    self.assertEqual(notes, "")

    def test_a_program_in_another_language_has_a_note_on_every_error(self) -> None:
        for language, most in {"python": 23, "javascript": 14, "java": 12}.items():
            with self.subTest(language):
                said = self.errors((SAMPLES / f"{language}.txt").read_text(encoding="utf-8"))
                self.assertIn(len(ERROR.findall(said)), range(5, most + 1), said)
                self.assertEqual(len(NOTE.findall(said)), len(ERROR.findall(said)), said)

    def test_a_deleted_sign_mostly_gives_one_error_on_its_line(self) -> None:
        sources = [path.read_text(encoding="utf-8") for path in sorted(PROGRAMS.glob("*.lox"))]
        chance = random.Random(1)
        missed = []
        for sign in ';"()[]{}':
            places = [(source, at) for source in sources for at in places_of(sign, source)]
            for source, at in chance.sample(places, min(len(places), 20)):
                damaged = source[:at] + source[at + 1:]
                said = self.errors(damaged)
                lines = ERROR.findall(said)
                named = re.findall(r"line (\d+)", said)
                if lines and (len(lines) > 1 or int(named[-1]) not in lines_that_cure(damaged, at)):
                    missed.append(said)
        self.assertLessEqual(len(missed), 8, missed)

    def test_separate_mistakes_are_all_reported_and_a_habit_once(self) -> None:
        said = self.errors("let a = 1;\nclass A {\n  m(x y) { print +; }\n  n() { print 1 }\n}\n"
                           "let b;\nlet c;\n")
        self.assertEqual(ERROR.findall(said), ["1", "3", "3", "4"])
        self.assertIn("See also lines 6, 7.", said)

    def test_a_habit_is_listed_even_where_another_mistake_hides_it(self) -> None:
        said = self.errors('let a = new A();\nprint "new A"; // new A\nvar b = new B();\nlet c = [new C()];')
        self.assertIn("Call the class: 'B(...)'. See also lines 1, 4.", said)

    def test_a_replaced_overload_is_named_under_each_model_that_replaces(self) -> None:
        sources = ("class A {\n f(a) {}\n f(a, b) {}\n} A().f(1);",
                   "class A {\n f(a) {}\n f(a, b) {}\n} class B < A {} B().f(1);",
                   "class A {\n init() {}\n init(a) {}\n} A();",
                   "var o = object {\n f(a) {},\n f(a, b) {}\n}; o.f(1);",
                   "\nfun f(a) {}\nfun f(a, b) {} f(1);")
        for model in ("classes", "prototypes"):
            for source in sources:
                with self.subTest(source, model=model):
                    said = self.paralox("run", "--as", model, self.write(source)).err
                    self.assertIn("on line 2 would fit, but another of that name hides it", said)
            unrelated = self.write("class A { f(a) {} } class B { f(a, b) {} } B().f(1);")
            self.assertNotIn("note:", self.paralox("run", "--as", model, unrelated).err)

    def test_a_method_that_takes_its_receiver_as_an_argument_is_said_to_lack_it(self) -> None:
        declared = "class A { ring() { return this.name; } add(n) { return this.n + n; } }"
        for spec, call, words in (("lua", "var f = A().ring; f();", "'ring' was"),
                                  ("python", "A.ring();", "'ring' was"),
                                  ("python", "A.add(1);", "'add' may have been")):
            with self.subTest(call, spec=spec):
                said = self.paralox("run", "--as", spec, self.write(declared + call)).err
                self.assertIn(f"{words} called without its receiver", said)
        has_receiver = self.write(declared + "A().add();")
        self.assertNotIn("note:", self.paralox("run", "--as", "python", has_receiver).err)

    def test_a_note_does_not_list_its_own_line(self) -> None:
        for source in ("@staticmethod\nfun m() {}", "class A { public f() {} public g() {} }"):
            said = self.errors(source)
            self.assertEqual(len(NOTE.findall(said)), 1, said)
            self.assertNotIn("See also", said)

    def test_an_unclosed_bracket_is_blamed_once(self) -> None:
        said = self.errors("print(7 // 2)\nprint(1)\nprint(2)\n")
        self.assertIn("floor(a / b)", said)
        self.assertIn("Add ';' at the end of line 3.", said)
        self.assertNotIn("has no ')'", said)

    def test_an_accessor_that_runs_itself_is_named(self) -> None:
        for kind, source in {"setter": "class A { set x(v) { this.x = v; } } A().x = 1;",
                             "getter": "class A { get x() { return this.x; } } A().x;"}.items():
            self.assertIn(f"runs that {kind} again", self.paralox("run", self.write(source)).err)

    def test_what_the_books_tests_pin_has_no_further_line(self) -> None:
        pinned = {
            "f(a | b);": ["Error: Unexpected character.", "Error at 'b': Expect ')' after arguments."],
            "for ({}; a < 2; a = a + 1) {}": [
                "Error at '{': Expect expression.", "Error at ')': Expect ';' after expression."],
            "for (;; {}) {}": ["Error at '{': Expect expression."],
            ".5;": ["Error at '.': Expect expression."],
            "5.": ["Error at end: Expect property name after '.'."],
        }
        for source, errors in pinned.items():
            self.assertEqual(self.errors(source).splitlines(), [f"[line 1] {error}" for error in errors])

    def test_a_terminal_underlines_the_cure(self) -> None:
        shown = Terminal(self, "run", self.write(NO_SEMICOLON), NO_COLOR="1").read_all()
        self.assertEqual(shown, "[line 3] Error at 'print': Expect ';' after variable declaration.\n"
                                "  1 │ var a = 1\n"
                                "    │          ^\n"
                                f"note: {SEMICOLON_NOTE}\n")
        self.assertIn("There is no '|'", Terminal(self, "run", self.write("print a | b;")).read_all())

    def test_a_use_above_the_declaration_is_explained_by_the_scope_rule(self) -> None:
        counts = "var visits = 0; fun visit() { visits = visits + 1; } visit();"
        hides = "var n = 0; fun f() { print n; var n = 1; } f();"
        early = "fun f() {\n  print n;\n  var n = 1;\n} f();"
        closure = "fun f() { fun g() { print n; } g(); var n = 1; } f();"
        cases = [
            (counts, "assigned", "makes it a local in all of visit(), and here it has no value yet. "
                                 "To use the outer one, start the function with 'nonlocal visits;'."),
            ("fun f() { var n = 0; fun g() { n += 1; } g(); } f();", "assigned", "'nonlocal n;'."),
            (early, "assigned", "here it has no value yet."),
            (closure, "assigned", "a function around this one, which has given it no value yet."),
            (hides, "block", "It hides the outer 'n' in all of its block, so rename one of them."),
            ("fun f() { var x = x; } f();", "block", "Work out its first value without using 'x'."),
            ("fun f() { fun g() { return y; } var y = g(); } f();", "block", "without using 'y'."),
            (early, "block", "has not run yet. Move it above line 2."),
            (early, "early hoisted", "on line 3, and in this variant can be used only below that. "
                                     "Move it above line 2."),
            (early, "hybrid onward", "only after its declaration, and in the block that has it."),
            (closure, "hybrid onward", "only after its declaration, and in the block that has it."),
            ("print n; { var n; } for (var n = 0; false;) {}", "early", "Undefined variable 'n'."),
        ]
        for program, rules, ending in cases:
            for rule in rules.split():
                with self.subTest(program=program, rule=rule):
                    said = self.paralox("run", "--as", f"scope={rule}", self.write(program)).err
                    self.assertTrue(said.endswith(ending + "\n"), said)

    def test_super_without_a_parent_has_a_note_that_the_books_tests_do_not_see(self) -> None:
        program = self.write("class A { init() { super.init(); } }")
        self.assertIn("'class B < A'", Terminal(self, "run", program).read_all())
        self.assertEqual(self.paralox("run", program).err.count("\n"), 1)

    def test_reports_have_the_note(self) -> None:
        program = self.write(NO_SEMICOLON)
        self.assertIn(SEMICOLON_NOTE, self.paralox("compare", program).err)
        self.assertIn(SEMICOLON_NOTE, self.paralox("test", program).out)
        self.assertIn(SEMICOLON_NOTE, self.paralox("test", "--format", "json", program).out)
        end = json.loads(self.paralox("trace", "--format", "json", program).out.splitlines()[-1])
        self.assertEqual(end["notes"], [SEMICOLON_NOTE])
        self.assertIn("Write 'nil'", self.paralox("test", self.write("print null;")).out)

    def test_the_repl_has_notes_and_waits_for_the_end_of_a_comment(self) -> None:
        result = self.paralox("repl", given='/* a " and\n\na ( */ print 1;\nlet x = 1;\n')
        self.assertEqual(result.out, "1\n")
        self.assertEqual(len(ERROR.findall(result.err)), 1)
        self.assertIn("note: Declare a variable with 'var'", result.err)

    def test_recovery_keeps_the_limits(self) -> None:
        self.assertEqual(len(ERROR.findall(self.errors("print +;\n" * 5000))), 100)
        for opening in ("if (+) {", "class A < {", "class A { m(+) {"):
            self.assertIn(len(ERROR.findall(self.errors(opening * 5000))), range(1, 101))
