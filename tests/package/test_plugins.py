"""Plug-ins built against the installed headers. check.sh builds them, in the current folder."""

import shutil
from pathlib import Path

from harness import PARALOX, CommandTest, Result

WORK = Path.cwd()
PLUGIN = "./liboverloading.so"
FAULTY = "./libfaulty.so"
READS_TWICE = "var o = object { x: 1 }; for (var i = 0; i < 3; i = i + 1) print o.x;"


class PluginTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        for file in ("overloading/build/liboverloading.so", "overloading/turtle.lox",
                     "consumer/installed/libfaulty.so"):
            shutil.copy(WORK / file, self.folder)

    def output(self, *arguments: str, given: str = "") -> str:
        result = self.paralox(*arguments, given=given)
        self.assertEqual(result.status, 0, result)
        return result.out

    def assert_none_of_it_ran(self) -> None:
        self.assertFalse((self.folder / "plug-in-ran").exists())


class CommandsTest(PluginTest):
    def test_run(self) -> None:
        for spec in PLUGIN, "liboverloading.so", str(self.folder / PLUGIN):
            self.assertEqual(self.output("turtle.lox", "--as", spec), "one step\n3 leaps\none step\n")

    def test_a_plug_in_can_have_generic_functions_and_a_typed_rule(self) -> None:
        plugin = str(WORK / "consumer/installed/libgeneric.so")
        program = """fun f() { return 0; } fun f(a) { return 1; } fun f(a) { return 2; }
            { fun f(a, b) { return 3; } print f(); print f(0, 0); print f(0); }"""
        self.assertEqual(self.output("--as", plugin, given=program), "0\n3\n2\n")
        self.assertIn("Two methods fit.", self.paralox("--as", plugin + ",tie=error", given=program).err)

    def test_a_plug_in_can_answer_with_lox_code(self) -> None:
        plugin = str(WORK / "consumer/installed/libforwarding.so")
        program = """class Ghost { missing(name, list) { return [name, list]; } }
            fun boo() { return Ghost().boo(1, 2); } print boo(); print quietly(boo);"""
        self.assertEqual(self.output("--as", plugin, given=program), '["boo", [1, 2]]\nnil\n')
        trace = self.output("trace", self.write(program), "--as", plugin)
        self.assertIn("function (forwarding.lox:5)", trace)

    def test_run_keeps_standard_input_and_the_exit_status(self) -> None:
        self.assertEqual(self.paralox("--as", PLUGIN, given="print 1; exit(3);"), Result(3, "1\n", ""))

    def test_a_path_may_hold_spaces_commas_and_accents(self) -> None:
        name = self.write((self.folder / PLUGIN).read_bytes(), "é, a=b/my model.so")
        self.assertIn("but got 0.", self.output("turtle.lox", "--as", name + ",hiding=name"))

    def test_compare_sweeps_and_blames_its_rule(self) -> None:
        report = self.output("compare", "turtle.lox", "--as", PLUGIN, "--vary", "hiding")
        self.assertIn("The rule 'hiding' decides", report)
        report = self.output("compare", "turtle.lox", "--as", PLUGIN, "--as", "lox")
        self.assertIn("2 rows differ", report)

    def test_trace_gives_its_reasons(self) -> None:
        self.assertIn("a method hides only", self.output("trace", "turtle.lox", "--as", PLUGIN))

    def test_graph(self) -> None:
        self.assertRegex(self.output("graph", "turtle.lox", "--as", PLUGIN), r"(?s)^digraph.*Hare")

    def test_distinguish(self) -> None:
        self.write(self.output("distinguish", "classes", PLUGIN, "--seconds", "60"))
        result = self.paralox("compare", "--exit-code", "program.lox", "--as", "classes", "--as", PLUGIN)
        self.assertEqual(result.status, 1)

    def test_test_knows_it_by_its_file_name(self) -> None:
        specs = ("--as", PLUGIN, "--as", PLUGIN + ",hiding=name", "--as", "classes")
        self.assertEqual(self.output("test", "turtle.lox", *specs), "3 passed, 0 failed\n")

    def test_test_takes_two_builds_of_it(self) -> None:
        other = self.write((self.folder / PLUGIN).read_bytes(), "debug/liboverloading.so")
        report = self.output("test", "turtle.lox", "-v", "--as", PLUGIN, "--as", other)
        self.assertIn(f"pass turtle.lox as {other}\n2 passed", report)

    def test_repl_keeps_it_after_a_reset(self) -> None:
        entries = ":reset\nclass A { f() { return 1; } f(x) {} }\nA().f()\n"
        self.assertEqual(self.output("repl", "--as", PLUGIN, given=entries), "1\n")

    def test_explain_and_variants(self) -> None:
        self.assertIn("class Turtle", self.output("explain", "turtle.lox", "--as", PLUGIN + ",scope=early"))
        self.assertIn("hiding=signature", self.output("variants", PLUGIN))
        self.assert_refused(self.paralox("variants", PLUGIN + ",hiding=nam"), 64, "Did you mean 'name'?")


class RefusalTest(PluginTest):
    def load_altered(self, old: bytes, new: bytes) -> Result:
        original = (self.folder / FAULTY).read_bytes()
        self.assertIn(old, original)
        self.write(original.replace(old, new), FAULTY)
        return self.paralox("--as", FAULTY)

    def test_its_code_does_run_when_the_command_line_names_it(self) -> None:
        self.output("--as", FAULTY)
        self.assertTrue((self.folder / "plug-in-ran").exists())

    def test_another_version(self) -> None:
        version = self.output("--version").split()[1]
        other = "9" + version[1:]
        result = self.load_altered(f"Paralox {version}\n".encode(), f"Paralox {other}\n".encode())
        self.assert_refused(result, 64, f"built for Paralox {other}, and this program for Paralox {version}.")
        self.assert_none_of_it_ran()

    def test_another_standard_library(self) -> None:
        self.assert_refused(self.load_altered(b"\nlibstdc++\n", b"\nlibother+\n"), 64, "built for libother+")
        self.assert_none_of_it_ran()

    def test_a_library_that_was_cut_short(self) -> None:
        whole = (self.folder / FAULTY).read_bytes()
        self.write(whole[:whole.index(b"A Paralox plug-in") + 200], FAULTY)
        self.assert_refused(self.paralox("--as", FAULTY), 64, "cut short")

    def test_files_that_are_no_plug_in(self) -> None:
        self.assert_refused(self.paralox("--as", self.write("text", "x.so")), 64, "not a Paralox plug-in")
        self.assert_refused(self.load_altered(b"A Paralox plug", b"A regular plug"), 64, "not a Paralox")
        self.assert_refused(self.paralox("--as", PARALOX), 64, "plug-in")
        self.assert_refused(self.paralox("--as", "./libfalty.so"), 66, "Did you mean 'libfaulty.so'?")
        self.assert_none_of_it_ran()

    def test_only_the_command_line_can_name_one(self) -> None:
        self.write(f"// variants: {FAULTY}\n")
        for result in (self.paralox("test", "program.lox"), self.paralox("test", "--update", "program.lox"),
                       self.paralox("repl", "--as", PLUGIN, given=f":reset {FAULTY}\n")):
            self.assertIn("only from the command line", result.out + result.err)
        self.paralox("conform", PLUGIN, "--corpus", "program.lox")
        self.paralox("--complete", "run", "--as", FAULTY + ",")
        self.assert_none_of_it_ran()

    def test_mistakes_in_what_it_declares(self) -> None:
        for fault, message in {"refusal": "Not today.", "no-make": "gives no model",
                               "no-rules": "a rule that it does not list", "no-choices": "has no choices",
                               "native-base": "must be a built-in variant"}.items():
            self.assert_refused(self.paralox("--as", FAULTY, variables={"FAULT": fault}), 64, message)


class CrossingTest(PluginTest):
    def test_a_runtime_error_can_be_caught_in_lox(self) -> None:
        source = "var o = object { x: 1 }; o.x; print attempt(fun () { return o.x; });"
        self.assertEqual(self.output("--as", FAULTY, given=source), "Asked twice.\n")

    def test_a_variant_error_is_a_usage_error(self) -> None:
        self.assert_refused(self.paralox("--as", FAULTY + ",mro=depth-first"), 64, "needs mro=c3")

    def test_any_other_exception_ends_the_run(self) -> None:
        result = self.paralox("--as", FAULTY, given=READS_TWICE, variables={"FAULT": "logic-error"})
        self.assert_refused(result, 70, "The plug-in lost its way.")

    def test_its_presets_do_not_replace_the_built_in_ones(self) -> None:
        report = self.output("compare", "turtle.lox", "--as", FAULTY, "--as", "lox")
        self.assertIn("3 leaps", report)

    def test_conform_catches_a_model_that_keeps_state(self) -> None:
        result = self.paralox("conform", FAULTY, "--corpus", self.write(READS_TWICE))
        self.assertEqual(result.status, 1)
        self.assertIn("FAIL program.lox", result.out)
        self.assertIn("change the result of 1 program", result.out)
