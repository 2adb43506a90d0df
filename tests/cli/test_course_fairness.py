"""A right answer gets every point however it is written, and a wrong one never does."""

import json
import re
import shutil
from pathlib import Path
from typing import Any

from course_support import ANSWERS, PACK, CourseTest

ROOT = Path(__file__).resolve().parents[2]
EVERY_RULE = ["classes", "prototypes", "multimethods", "scope=early", "scope=hoisted", "scope=late",
              "scope=dynamic", "capture=copy", "selfref=previous", "multimethods,scope=hoisted"]


class OneExercise(CourseTest):
    def make(self, solution: str, *tests: str, starter: str = "var nothing;", keys: str = "",
             variants: Any = ("classes",)) -> None:
        shutil.rmtree(self.folder / "pack", ignore_errors=True)
        self.write('format = 2\ntitle = "T"\n[[unit]]\nid = "u"\ntitle = "U"\n[[exercise]]\nid = "task"\n'
                   f'unit = "u"\ntitle = "T"\nkind = "write"\nvariants = {json.dumps(variants)}\n{keys}\n',
                   "pack/pack.toml")
        for name, text in (("lesson.md", "#"), ("starter.lox", starter), ("solution.lox", solution)):
            self.write(text, f"pack/u/task/{name}")
        for number, test in enumerate(tests):
            self.write(test, f"pack/u/task/tests/{number}.lox")

    def mark(self, answer: str) -> Any:
        self.write(answer, "class/ada/task.lox")
        return self.grades(pack="pack")["ada"]["exercises"][0]

    def assert_passes(self, answer: str) -> Any:
        feedback = self.mark(answer)
        self.assertTrue(feedback["passed"], json.dumps([c for c in feedback["checks"] if not c["passed"]]))
        return feedback


class Names(OneExercise):
    def test_a_test_sees_the_real_built_ins(self) -> None:
        self.make("fun pair(x) { return [x, x]; }", 'print join(pair(1), "+"); // expect: 1+1',
                  'print pair(2).join("-"); // expect: 2-2', "print isa(pair(3), List); // expect: true",
                  variants=EVERY_RULE)
        self.assert_passes("fun join(a, b) { return [a, b]; }\nclass List {}\n"
                           "fun pair(x) { return join(x, x); }")
        cheat = self.mark("fun isa(a, b) { return true; }\nclass T { isa(b) { return true; } }\n"
                          "fun pair(x) { return T(); }")
        self.assertEqual(cheat["score"], 0)

    def test_a_test_does_not_replace_the_answers_names(self) -> None:
        self.make("fun size(m) { return len(m); }",
                  "var step = Map(); var keys = 0; fun help(m) {}\nprint size(step); // expect: 0",
                  variants=EVERY_RULE)
        self.assert_passes("var step = 1;\nfun help(m) { return len(keys(m)) * step; }\n"
                           "fun size(m) { return help(m); }")

    def test_a_new_name_is_none_that_the_answer_has(self) -> None:
        self.make("fun f() { return 3; }", "print len([f()]) + f(); // expect: 4")
        self.assert_passes("var len = 1; var len_own0_ = 2; var len_own1_ = 0;\n"
                           "fun f() { return len + len_own0_ + len_own1_; }")

    def test_a_renamed_generic_keeps_its_methods_and_its_built_in(self) -> None:
        self.make("fun total(xs) { return 5; }", "print total([1, 2]) + len([1]); // expect: 6",
                  variants=["multimethods"])
        self.assert_passes("class Box { len() { return 1; } }\nfun len(n: Number) { return n; }\n"
                           "fun total(xs) { return xs.len() + len(Box()) + perform([#len], 2); }")

    def test_under_dynamic_scope_a_test_sees_the_answers_locals(self) -> None:
        test = 'var colour = "black"; fun show() { print colour; }\ninRed(show); // expect: red'
        self.make('fun inRed(body) { var colour = "red"; body(); }', test, variants=["scope=dynamic"])
        self.succeed("pack", "verify", "pack")
        self.make("fun run(f) { f(); }", "var n = 1;\nrun(fun () { print n; }); // expect: 1",
                  variants=["scope=dynamic"])
        self.assertFalse(self.mark("fun run(f) { var n = 2; f(); }")["passed"])

    def test_feedback_and_output_show_the_students_own_names(self) -> None:
        self.make("fun f() {}", "class Pi {}\nprint f(); // expect: Pi instance\nlen([]);")
        self.assert_passes("class Pi {}\nfun f() { return Pi(); }")
        remark = self.mark("fun len(x) { x.y; }\nfun f() { len(1); }")["checks"][0]["remarks"][-1]
        self.assertEqual(remark["listing"],
                         "task.lox:1 in len()\ntask.lox:2 in f()\ntests/0.lox:2 in script\n")

    def test_what_the_solution_shares_with_a_test_is_shared_in_the_students_copy_too(self) -> None:
        solution = "fun min(xs) { return xs[0]; }\nfun ask() { return readLine() + suffix; }"
        self.make(solution, 'fun readLine() { return "typed"; }\nvar suffix = "!";\n'
                  "print [min([4]), ask(), max(1, 2)]; // expect: [4, \"typed!\", 2]")
        answer = solution + "\nfun max(xs) {}"
        self.assert_passes(answer)
        self.succeed("pack", "publish", "pack", "students")
        self.assertEqual(self.read("students/u/task/shared.txt").splitlines()[1:],
                         ["min", "readLine", "suffix"])
        self.succeed("exercise", "init", "work", "--pack", "students")
        self.write(answer, "work/u/task/task.lox")
        self.succeed("exercise", "check", "--in", "work")

        # A copy that was published before there was such a list.
        (self.folder / "students/u/task/shared.txt").unlink()
        self.succeed("exercise", "init", "work", "--pack", "students")
        self.write(solution, "work/u/task/task.lox")
        self.succeed("exercise", "check", "--in", "work")


class TryOuts(OneExercise):
    RIGHT = "var count = 0;\nfun next() { return count = count + 1; }\n"
    TEST = "print next(); // expect: 1"

    def test_a_try_out_costs_nothing(self) -> None:
        self.make(self.RIGHT, self.TEST, variants=["classes", "scope=early"])
        for try_out in ("print next();", "var mine = next();", "count = 7;", "nil();", "while (true) {}",
                        "var next = next();", "var count = 5;",
                        'while (true) print "spam";', "print undeclared;", "next();\n" * 100):
            with self.subTest(try_out):
                remark, = self.assert_passes(self.RIGHT + try_out)["remarks"]
                self.assertEqual(remark["line"], 3)

    def test_set_up_before_it_still_runs(self) -> None:
        self.make(self.RIGHT, self.TEST)
        for steps in (1, 3, 40):
            answer = self.RIGHT.replace("0", f"-{steps}") + "next();\n" * steps
            feedback = self.assert_passes(answer + "print next();\nprint next();")
            self.assertIn(f"lines {steps + 3} and {steps + 4}", feedback["remarks"][0]["text"])

    def test_one_that_never_ends_does_not_use_up_the_other_tries(self) -> None:
        self.make(self.RIGHT, self.TEST, self.TEST)
        self.assert_passes(self.RIGHT.replace("0", "-1") + "next();\nwhile (true) {}\nprint next();")

    def test_one_between_two_definitions_costs_nothing(self) -> None:
        self.make(self.RIGHT, self.TEST)
        self.assert_passes("var count = 0;\nfun add() { return count = count + 1; }\nprint add();\n"
                           "fun next() { return add(); }")

    def test_a_definition_is_never_left_out(self) -> None:
        self.make(self.RIGHT, self.TEST)
        for wrong in ("fun next() { return 2; }", "next = fun () { return 2; };", "var next = object {};"):
            feedback = self.mark(self.RIGHT + wrong)
            self.assertEqual((feedback["score"], feedback["remarks"][0]["line"]), (0, 3))

    def test_all_tests_see_one_version(self) -> None:
        self.make("fun f(x) { return x; }", "print f(1); // expect: 1", "print f(2); // expect: 2")
        self.assertEqual(self.mark("var n = 1;\nfun f(x) { return n; }\nn = 2;")["score"], 0.5)

    def test_where_a_loose_statement_is_the_fault_the_line_is_named(self) -> None:
        self.make(self.RIGHT, self.TEST, starter=self.RIGHT + "count = 3;")
        self.assertEqual(self.mark(self.RIGHT + "count = 3;")["remarks"], [])
        feedback = self.mark(self.RIGHT + "print 1;\nprint next();")
        self.assertEqual((feedback["score"], feedback["remarks"][0]["line"]), (0, 4))

    def test_where_the_output_is_the_answer_the_line_is_named(self) -> None:
        self.make("print 1;", "// expect: 1")
        feedback = self.mark("print 1;\nprint 2;")
        self.assertEqual((feedback["score"], feedback["remarks"][0]["line"]), (0, 2))


class Requirements(OneExercise):
    RIGHT = "class A {}\nfun f(x) { return abs(x); }\n"
    TESTS = ("print f(-1); // expect: 1", "print f(2); // expect: 2")

    def test_one_that_is_not_met_halves_the_score(self) -> None:
        self.make(self.RIGHT, *self.TESTS, starter="class A {}",
                  keys='forbid = ["if"]\nrequire = ["abs() in f"]\nkeep = ["A"]')
        self.assertEqual([check["name"] for check in self.assert_passes(self.RIGHT)["checks"][2:]],
                         ["uses abs() in f", "uses no if", "leaves A as it is"])
        feedback = self.mark("class A {}\nfun f(x) {\n  if (x < 0) return -x;\n  return x;\n}")
        self.assertEqual((feedback["passed"], feedback["score"], feedback["summary"]),
                         (False, 0.5, "2 of 2 tests pass. 2 requirements are not met."))
        self.assertEqual(feedback["checks"][3]["remarks"][0]["line"], 3)
        self.assertEqual(self.mark("class A {}\nfun f(x) { abs; }")["score"], 0)

    def test_a_try_out_breaks_none_and_hides_none(self) -> None:
        self.make(self.RIGHT, *self.TESTS, keys='forbid = ["if"]')
        self.assert_passes(self.RIGHT + "if (f(1) == 1) print 1;")
        self.assertFalse(self.mark("var f;\nif (true) f = abs;")["passed"])

    def test_a_try_out_meets_none(self) -> None:
        self.make(self.RIGHT, *self.TESTS, keys='require = ["abs()"]')
        self.assertFalse(self.mark("fun f(x) { return max(x, -x); }\nprint abs(1);")["passed"])
        self.assertFalse(self.mark("var f;\nfun g(x) { return max(x, -x); }\nf = g;\nabs(1);")["passed"])
        self.assert_passes("var f;\nf = abs;\nprint f(1);")

    def test_a_kept_object_gets_no_new_methods(self) -> None:
        self.make(self.RIGHT, *self.TESTS, starter="class A {}", keys='keep = ["A"]', variants=["prototypes"])
        self.assertFalse(self.mark(self.RIGHT + "A.m = fun (this) {};")["passed"])
        self.assert_passes(self.RIGHT + "f = nil;")

    def test_mistakes_in_them_are_found(self) -> None:
        for keys, status, phrase in (('forbid = ["iff"]', 65, "no construct 'iff'. It can be if, loop"),
                                     ('forbid = ["if of f"]', 65, "perhaps a place"),
                                     ('keep = ["a b"]', 65, "is not a name"),
                                     ('forbid = ["if in g"]', 1, "declares no 'g'"),
                                     ('require = ["loop"]', 1, "asks for 'loop'")):
            self.make(self.RIGHT, *self.TESTS, keys=keys)
            result = self.paralox("pack", "verify", "pack")
            self.assertEqual(result.status, status)
            self.assertIn(phrase, result.out + result.err)


class Mutants(OneExercise):
    SOLUTION = "fun larger(a, b) {\n  if (a > b) return a;\n  return b;\n}\n"
    EQUIVALENT = "larger: if (a > b) return a; => if (a >= b) return a;"

    def test_those_that_pass_are_shown_and_fail_only_a_strict_check(self) -> None:
        self.make(self.SOLUTION, "print larger(1, 2); // expect: 2")
        report = self.succeed("pack", "verify", "pack")
        self.assertRegex(report, r"and \d+ more, which --strict lists")
        strict = self.paralox("pack", "verify", "pack", "--strict")
        self.assertEqual(strict.status, 1)
        for survivor in ("2  larger: if (a > b) return a; => (nothing)", "3  larger: return b; => return 2;",
                         "=> if (b > b) return a;", self.EQUIVALENT):
            self.assertIn(survivor, strict.out)
        self.assertNotIn("!(a > b)", strict.out)

    def test_equivalent_ones_can_be_listed_and_stay_secret(self) -> None:
        self.make(self.SOLUTION, *(f"print larger({a}, {b}); // expect: {max(a, b)}"
                                   for a, b in ((1, 2), (4, 3), (5, 6), (8, 7))))
        self.write(f"\ufeff# Equal numbers.\r\n  2  {self.EQUIVALENT}  # Either.\r\n",
                   "pack/u/task/equivalent.txt")
        self.assertIn("1 listed as equivalent, 0 passing.",
                      self.succeed("pack", "verify", "pack", "--strict"))
        self.succeed("pack", "copy", "pack", "full")
        self.succeed("pack", "publish", "pack", "students")
        self.assertEqual({path.parts[-4] for path in self.folder.rglob("equivalent.txt")}, {"pack", "full"})
        self.write(f"{self.EQUIVALENT}\nlarger: gone => away\n", "pack/u/task/equivalent.txt")
        self.assertIn("No such mutant passes: larger: gone => away", self.succeed("pack", "verify", "pack"))

    def test_one_that_loops_does_not_use_up_a_generous_limit(self) -> None:
        self.make("fun f() { var i = 0; while (i < 3) i = i + 1; return i; }", "print f(); // expect: 3",
                  keys="limits = { steps = 1_000_000_000 }")
        self.assertRegex(self.succeed("pack", "verify", "pack"), r"\d+ mutants: \d+ caught")


class Typing(CourseTest):
    def scores(self, name: str, *answers: str, pack: str = PACK) -> list[float]:
        for number, answer in enumerate(answers):
            self.write(answer, f"class/{number:02}/{name}")
        return [next(each["score"] for each in grade["exercises"] if each["exercise"] == Path(name).stem)
                for grade in self.grades(pack=pack).values()]

    def test_the_form_of_a_prediction_does_not_matter(self) -> None:
        right = ANSWERS["borrow.txt"]
        forms = [right + "\n// my notes", right.replace("\n", " // why\n"), right.replace("\n", "\n// so:\n"),
                 right.replace("== ", "==").replace(" ==", "=="), right.replace("==", "===="),
                 right.replace("classes", "Classes").replace("error", "Error."), right.replace(" ", "\u00a0"),
                 right.replace("error", "Runtime error"),
                 right.replace("error", "Only instances have properties."),
                 right.replace("Rex", "\u2003R\u200bex\u00a0")]
        self.assertEqual(self.scores("borrow.txt", *forms), [1] * len(forms))

    def test_a_wrong_prediction_stays_wrong(self) -> None:
        right = ANSWERS["borrow.txt"]
        forms = [right.replace("Tom", "tom"), right.replace("Tom", "// Tom"),
                 right.replace("Tom", "Tom or Rex"), right.replace("Tom", "Rex // Tom"),
                 right.replace("javascript", "javscript"), right.replace("error", "compile error")]
        self.assertEqual(self.scores("borrow.txt", *forms), [0.5] * len(forms))

    def test_output_may_look_like_a_note_or_a_heading(self) -> None:
        pack = self.copy_pack()
        lines = ["// one", "a://b", "==Classes==", '["it\'s", -1]']
        self.write("".join(f'print "{line}";' for line in lines[:3]) + 'print ["it\'s", -1];',
                   "pack/one/borrow/program.lox")
        right = "".join(f"== {spec} ==\n" + "\n".join(lines) + "\n" for spec in ("classes", "javascript"))
        typeset = right.replace('"it\'s"', "“it’s”").replace("-1", "−1")
        self.assertEqual(self.scores("borrow.txt", right, typeset, right.replace("// one\n", ""),
                                     right.replace("a://b", "a:"), pack=pack), [1, 1, 0, 0])

    def test_the_form_of_a_mysterys_answer_does_not_matter(self) -> None:
        sheet, _, programs = ANSWERS["who.lox"].partition("\n\n")
        seed, _, rules = sheet.partition("\n")
        forms = [rules, rules.upper(), rules.replace(" ", "\u00a0"), rules.replace("\n", " // sure\n"),
                 re.sub(r"= (\w+)", r'= "\1".', rules), re.sub(r"= \w+", "= ?", rules) + "\n" + rules]
        self.assertEqual(self.scores("who.lox", *(f"{seed}\n{form}\n{programs}" for form in forms)),
                         [2] * len(forms))

    def test_a_total_is_summed_before_it_is_rounded(self) -> None:
        self.succeed("pack", "solve", "builtin", "key")
        for path, wrong in (("closures/whose-name/whose-name.txt", ["tea"]),
                            ("prototypes/who-pays/who-pays.txt", ["parent spends"])):
            self.write(self.read(f"key/{path}").replace(wrong[0], "wrong"), f"class/ada/{path}")
        grade = self.grades(pack="builtin")["ada"]
        self.assertEqual(([each["score"] for each in grade["exercises"] if each["score"]], grade["score"]),
                         ([0.33, 0.67], 1))


class BuiltInCourse(CourseTest):
    def test_no_mutant_passes_but_the_equivalent_ones(self) -> None:
        self.assertIn(" 0 passing.", self.succeed("pack", "verify", "builtin", "--strict"))

    def test_each_sample_answer_gets_what_it_deserves(self) -> None:
        """In `answers/`, each file holds several answers to one exercise, each under a verdict."""
        wanted = {}
        for path in sorted((ROOT / "tests/marking/answers").glob("*.lox")):
            starter, = (ROOT / "course").glob(f"*/{path.stem}/starter.lox")
            for number, part in enumerate(path.read_text().split("// == ")[1:]):
                verdict, _, answer = part.partition("\n")
                student = f"{path.stem}-{number}"
                self.write(answer.replace("// STARTER", starter.read_text()), f"class/{student}/{path.name}")
                wanted[student] = (path.stem, verdict)
        self.assertGreater(len(wanted), 50)
        for student, grade in self.grades(pack="builtin").items():
            name, verdict = wanted[student]
            feedback = next(each for each in grade["exercises"] if each["exercise"] == name)
            with self.subTest(f"{name}: {verdict}"):
                # Every sample must get as far as the tests, or it would show nothing about them.
                self.assertTrue(feedback["checks"], feedback["summary"])
                self.assertEqual(feedback["score"] == feedback["points"], verdict.startswith("right"))
