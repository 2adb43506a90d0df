"""Specs that name a model's file. Real plug-ins need an installation, so tests/package has their tests."""

from pathlib import Path

from harness import CommandTest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples/models"
MODEL = """base("classes");
var answer = rule("answer", "What does a missing method give?", [["name", "its name"], ["zero", "0"]]);
fun missing(ask) {
  var result = answer == "name" and ask.name or 0;
  return fun (arguments) { return result; };
}
"""
PREFIXED = """base("clos");
fun choose(ask, methods) {
  for (var method in ask.applicable("instead_" + ask.name)) return method;
}
"""
CALL = "print object {}.hello();"


class ModelFileTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(MODEL, "models/echo.lox")
        self.write(CALL)

    def test_any_path_and_encoding(self) -> None:
        text = "\ufeff" + MODEL.replace("\n", "\r\n")
        for name in "m.lox", "./m.lox", "é, a=b/my model.lox", str(self.folder / "m.lox"):
            self.write(text, name)
            self.assertEqual(self.paralox("program.lox", "--as", name).out, "hello\n")
            self.assertEqual(self.paralox("program.lox", "--as", name + ",answer=zero").out, "0\n")

    def test_mistakes(self) -> None:
        self.assert_refused(self.paralox("--as", "models/eco.lox"), 66, "Did you mean 'echo.lox'?")
        self.assert_refused(self.paralox("--as", "models/echo.lox,answer=0"), 64, "name, zero")
        self.assert_refused(self.paralox("--as", self.write("\nbase(;", "bad.lox")), 64, "bad.lox", "2")
        self.assert_refused(self.paralox("--as", self.write(MODEL, "./m.txt")), 64, "ends in .lox")

    def test_compare_sweeps_and_blames_its_rule(self) -> None:
        report = self.paralox("compare", "program.lox", "--as", "models/echo.lox", "--vary", "answer").out
        self.assertIn("The rule 'answer' decides", report)

    def test_a_test_names_it_from_its_own_folder(self) -> None:
        self.write("// variants: ../models/echo.lox ../models/echo.lox,answer=zero\n" + CALL +
                   "\n// expect[../models/echo.lox]: hello\n// expect[../models/echo.lox,answer=zero]: 0\n",
                   "tests/t.lox")
        self.assertEqual(self.paralox("test", "tests").out, "2 passed, 0 failed\n")
        specs = ("--as", "./models/echo.lox", "--as", "models/echo.lox,answer=zero")
        self.assertEqual(self.paralox("test", "tests", *specs).out, "2 passed, 0 failed\n")
        self.assertEqual(self.paralox("test", "tests", "--as", self.write(MODEL, "echo.lox")).status, 1)

    def test_two_tests_may_mean_different_files_by_one_name(self) -> None:
        for folder, model, expected in ("a", MODEL, "hello"), ("b", MODEL.replace("ask.name", "7"), "7"):
            self.write(model, f"{folder}/m.lox")
            self.write(f"// variants: ./m.lox\n{CALL} // expect: {expected}\n", f"{folder}/t.lox")
        self.assertEqual(self.paralox("test", "a/t.lox", "b/t.lox").out, "2 passed, 0 failed\n")

    def test_a_search_leaves_out_the_models(self) -> None:
        self.write(CALL + "// expect: hello")
        self.assertEqual(self.paralox("test", ".", "--as", "models/echo.lox").out, "1 passed, 0 failed\n")
        self.write("// variants: models/echo.lox\n" + CALL + "// expect: hello")
        self.assertEqual(self.paralox("test", ".").out, "1 passed, 0 failed\n")
        self.assertIn("1 passed, 1 failed", self.paralox("test", "program.lox", "models/echo.lox").out)

    def test_a_missing_model_fails_that_test(self) -> None:
        result = self.paralox("test", self.write("// variants: classes ./gone.lox\n"))
        self.assertIn("Can't read", result.out)
        self.assertIn("1 passed, 1 failed", result.out)

    def test_no_file_can_name_a_plug_in(self) -> None:
        result = self.paralox("test", self.write("// variants: ./libx.so\n"))
        self.assertEqual(result.status, 1)
        self.assertIn("only from the command line", result.out)
        self.assert_refused(self.paralox("--as", self.write('base("./libx.so");', "m.lox")), 64,
                            "a preset or a .lox file")

    def test_the_repl_reads_it_again_on_a_reset(self) -> None:
        repl = self.start("repl", "--as", "models/echo.lox")
        assert repl.stdin and repl.stdout
        repl.stdin.write(CALL.encode() + b"\n")
        repl.stdin.flush()
        self.assertEqual(repl.stdout.readline(), b"hello\n")
        self.write(MODEL.replace("ask.name", "7"), "models/echo.lox")
        self.assertEqual(self.finish(repl, f":reset\n{CALL}\n").out, "7\n")

    def test_conform_holds_it_against_its_base_with_the_same_settings(self) -> None:
        report = self.paralox("conform", "models/echo.lox,answer=zero,scope=late", "--corpus", "program.lox")
        self.assertIn("departs from classes,scope=late in 1 of 1 program", report.out)

    def test_what_a_hook_prints_is_no_difference(self) -> None:
        model = self.write('base("classes"); fun lookup(ask) { print ask.name; }', "talks.lox")
        self.assertEqual(self.paralox("conform", model, "--exit-code").status, 0)
        self.assert_refused(self.paralox("distinguish", "classes", model, "--tries", "200"), 1,
                            "no difference")

    def test_distinguish_tries_the_names_that_a_script_quotes(self) -> None:
        self.write(PREFIXED, "prefixed.lox")
        for base, model, name in (("classes", str(EXAMPLES / "missing.lox"), "methodMissing"),
                                  ("clos", "./prefixed.lox", "instead_")):
            result = self.paralox("distinguish", base, model, "--seconds", "100")
            self.assertIn(name, result.out, result.err)
        self.assert_refused(self.paralox("distinguish", "lox", "lua", "--name", "a b"), 64, "'a b'")
