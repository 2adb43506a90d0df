"""`paralox translate`, and the real columns of `compare`. No test here needs a real language.

UPDATE_SNAPSHOTS=1 rewrites the reviewed output in translations/.
"""

import json
import os
import re
import signal
import sys
import time
from pathlib import Path

from harness import PATIENCE, CommandTest, Result

SNAPSHOTS = Path(__file__).resolve().parent / "translations"
LANGUAGES = ("python", "javascript", "ruby", "lua", "clos", "java", "csharp", "cpp")
PETS = "class Pet { name() { return 1; } }\nclass Cat < Pet { name() { return 2; } }\n"


class TranslateTest(CommandTest):
    maxDiff = None

    def translate(self, source: str, language: str, *options: str) -> Result:
        return self.paralox("translate", self.write(source), "--to", language, *options)

    def test_snapshots(self) -> None:
        programs = sorted(SNAPSHOTS.glob("*.lox"))
        self.assertTrue(programs)
        for program in programs:
            with self.subTest(program.name):
                results = {each: self.paralox("translate", str(program), "--to", each) for each in LANGUAGES}
                actual = "\n".join(f"==== {each}\n{got.out}{got.err}" for each, got in results.items())
                snapshot = program.with_suffix(".txt")
                if os.environ.get("UPDATE_SNAPSHOTS"):
                    snapshot.write_text(actual, encoding="utf-8")
                self.assertEqual(snapshot.read_text(encoding="utf-8"), actual, "See ./dev snapshots")

    def test_a_refusal_has_its_line_a_reason_and_a_cure(self) -> None:
        for language, source, line, reason in [
            ("javascript", "class A {}\nclass B {}\nclass C < A, B {}", 3, "parents. Keep one parent."),
            ("python", "print 1;\nprint #word;", 2, "no words like Lox's. Use a string."),
            ("python", "var o = object {\n m() {} };", 2, "Declare a class."),
            ("ruby", "class A { a() {} }\nclass B < A { b() { super.a(); } }", 2, "'super' for another"),
            ("lua", "var a; var b;\na = b = 1;", 2, "Make it a statement of its own."),
            ("clos", "class A {\nstatic m() {} }", 2, "no place for static methods"),
            ("java", "class A {\nprotected var x = 1; }", 2, "Lox has no modifier 'protected'."),
            ("java", "class A {\nbefore m() {} }", 2, "Java has no modifier 'before'."),
            ("python", "class C {\nstatic var me = C(); }", 2, "the class 'C' does not exist"),
            ("python", "class C {\nstatic var b = C.a; static var a; }", 2, "the class 'C' does not exist"),
            ("python", "var a; class C { var a; var b = a; }", 1, "'a' can't mean"),
            ("java", "fun f(x) {\nreturn x + x; }\nf(1); f(\"a\");", 2, "a number or a string"),
            ("java", "fun f() { var n = 0;\nreturn fun () { n += 1; }; }", 2, "Keep it in a field"),
            ("csharp", "var n = 1;\nclass A { static var x = n; }", 2, "at another time"),
            ("cpp", "fun f() { print 1; return 1; }\nprint f() + f();", 2, "no fixed order"),
            ("java", "print 1;\nfun f(x: len) {}", 2, "no type that a compiler could declare"),
            ("ruby", "print len([]);\nfun len(x) {}", 1, "the built-in here"),
            ("lua", "print " + "1 + " * 300 + "1;", 1, "more than 200 deep"),
            ("java", "fun f(a: Number) {}\n" * 101, 101, "'f' at most 100 times"),
            ("ruby", "class A {" + "\nm() {}" * 101 + "}", 2, "'m' at most 100 times"),
            ("python", "var f;" + "f = fun () {};" * 1001 + "\nf();", 2, "more than 1000 functions"),
        ]:
            with self.subTest(source[:60]):
                result = self.translate(source, language)
                self.assert_refused(result, 65, f"[line {line}] Can't translate: ", reason)

    def test_large_programs_within_the_limits(self) -> None:
        def link(n: int) -> str:
            root = n - n % 50
            stores = "".join(f"this.f{n}_{k} = 1;" for k in range(8))
            reads = "".join(f"m{k}() {{ return this.f{n}_{k} + this.f{root}_{k}; }}" for k in range(8))
            head = "{ init() {" if n == root else f"< C{n - 1} {{ init() {{ super.init();"
            return f"class C{n} {head} {stores} }} {reads} }}\nprint C{n}().m1();\n"

        fields = "".join(f"this.f{n} = 1; print this.f{n};\n" for n in range(2000))
        for source, last in [("".join(map(link, range(300))), "f299_7"),
                             (f"class A {{ init() {{ {fields} }} }} A();", "f1999")]:
            for language in ("ruby", "java"):
                with self.subTest(language=language, last=last):
                    self.assertIn(last, self.translate(source, language).out)

    def test_an_inferred_type_never_chooses_a_member(self) -> None:
        call = PETS + "fun f(pet) { return pet.name(); }\nf(Pet()); f(Cat());"
        self.assertIn("double f(Pet pet)", self.translate(call, "java").out)
        for language in ("csharp", "cpp"):
            self.assert_refused(self.translate(call, language), 65, "[line 3]", "miss the 'name' of Cat")
            self.assertEqual(self.translate(call.replace("f(pet)", "f(pet: Pet)"), language).status, 0)
        overload = PETS + "fun f(p: Pet) {}\nfun f(c: Cat) {}\nvar pet = Pet(); pet = Cat();\nf(pet);"
        self.assert_refused(self.translate(overload, "java"), 65, "[line 6]", "would choose another 'f'")
        hidden = "class A { var x = 1; }\nclass B < A { var x = 2; }\nfor (var o in [A(), B()]) print o.x;"
        self.assert_refused(self.translate(hidden, "java"), 65, "[line 3]", "miss the 'x' of B")

    def test_a_parameter_gets_its_type_from_its_uses(self) -> None:
        code = self.translate(PETS + 'fun f(n, s, pet) { print n * pet.name(); return s + "!"; }', "java").out
        self.assertIn("static String f(double n, String s, Pet pet)", code)

    def test_only_a_program_that_could_tell_gets_a_helper(self) -> None:
        self.assertEqual(self.translate('if (7 % 2 == 1) print "odd";', "python").out,
                         'if 7 % 2 == 1:\n    print("odd")\n')
        self.assertIn("remainder(-7, 2)", self.translate("var x = -7 % 2;", "python").out)
        self.assertIn("if 0 is not None:", self.translate("if (0) {}", "python").out)

    def test_plain_spellings(self) -> None:
        for language, source, code in [
            ("python", "print 1 + 2;", "print(1 + 2)"),
            ("javascript", "print 1 + 2;", "console.log(1 + 2);"),
            ("ruby", "print 1 + 2;", "puts(1 + 2)"),
            ("lua", "print 1 + 2;", "print(1 + 2)"),
            ("clos", "print 1 + 2;", '(format t "~d~%" (+ 1 2))'),
            ("python", "print 4 / 2;", "show(4 / 2)"),
            ("python", 'var m = Map(); if (!has(m, "k")) {}', 'if "k" not in m:'),
            ("python", "class C { static var a = 1; static var b = C.a + 1; }", "    b = a + 1"),
            ("clos", 'var s = "a" + "b" + "c";', """(concatenate 'string "a" "b" "c")"""),
            ("clos", "var n = nil or 1 or 2;", "(or nil 1 2)"),
            ("clos", "var n = (nil or 1) and 2;", "(and (or nil 1) 2)"),
        ]:
            with self.subTest(language=language, source=source):
                self.assertIn(code, self.translate(source, language).out)

    def test_helpers_can_be_left_out(self) -> None:
        self.assertEqual(self.translate("print 0.5;", "python", "--no-helpers").out, "show(0.5)\n")
        for language in LANGUAGES:
            with self.subTest(language):
                whole = self.translate("print 0.5;", language).out
                bare = self.translate("print 0.5;", language, "--no-helpers").out
                self.assertIn("0.5", bare)
                self.assertLess(len(bare), len(whole))

    def test_other_names_of_languages(self) -> None:
        for typed, meant in [("c++", "cpp"), ("c#", "csharp"), ("lisp", "clos"), ("js", "javascript")]:
            hint = f"Did you mean '{meant}'?"
            self.assert_refused(self.translate("", typed), 64, hint)
            self.assert_refused(self.paralox("compare", self.write(""), "--as", typed), 64, hint)

    def test_the_way_a_file_is_saved_changes_nothing(self) -> None:
        clean = self.translate('// é\nprint "a";\n\nprint "b";\n', "ruby")
        self.assertEqual(self.translate('\ufeff// é\r\nprint "a";\r\n\r\nprint "b";', "ruby"), clean)

    def test_a_member_is_never_named_like_its_class(self) -> None:
        code = self.translate("class Main { Main() { return 1; } }", "csharp").out
        self.assertEqual({"Main", "Main_", "Main__"}, set(re.findall(r"Main_*", code)))

    def test_the_typed_languages_own_spellings(self) -> None:
        box = "class Box { init() { this.init(1); } init(n: Number) { print n; } } Box();"
        hiding = "class B { f(n: Number) {} } class D < B { f(s: String) {} } D().f(1);"
        dog = "class A { virtual m() {} } class Dog < A { override m() {} } var a: A = Dog();"
        for language, source, wanted in [
            ("cpp", "var x = 1; { var x = 2; print x; }", "double x = 2;"),
            ("cpp", "for (var x in [1]) { var x = 2; print x; }", "double x2 = 2;"),
            ("java", "var x = 1; fun f() { print x; } { var x = 2; print x; }", "double x = 2;"),
            ("java", "var x = 1; { var x = 2; print x; }", "double x2 = 2;"),
            ("csharp", "var x = 1; fun f() { print x; var x = 2; }", "double x2 = 2;"),
            ("java", box, "this(1"),
            ("csharp", box, ": this(1"),
            ("cpp", box, ": Box(1"),
            ("java", "class C { static var a = 1; static var b = C.a + 1; }", "b = C.a + 1;"),
            ("cpp", hiding, "->f(1.0)"),
            ("java", dog, "@Override"),
            ("java", dog + "print isa(a, Dog);", "a instanceof Dog"),
            ("csharp", PETS, "public new double name()"),
            ("cpp", "fun f() { print 1; return 1; } print f() == f();", "f() == f()"),
        ]:
            with self.subTest(language=language, source=source):
                self.assertIn(wanted, self.translate(source, language).out)
        self.assert_refused(self.translate("class A { init() { this.init(); } } A();", "cpp"), 65, "a circle")
        rivals = "init() { this.init(1); } init(n: Number) { super.init(); } init(s: String) {}"
        self.assert_refused(self.translate(f"class P {{}} class A < P {{ {rivals} }} A();", "java"), 65,
                            "start differently")
        assigned = "class C { static var a = 1; static var b = C.a + 1; } C.a = 2;"
        self.assert_refused(self.translate(assigned, "java"), 65, "at another time")

    def test_units(self) -> None:
        for language, unit in [("java", "class"), ("csharp", "int"), ("cpp", "std")]:
            self.assert_refused(self.translate("print 1;", language, "--unit", unit), 64, "is reserved")
        self.assertIn("package p7;", self.translate("print 1;", "java", "--unit", "p7").out)
        self.assertNotIn("int main", self.translate("print 1;", "cpp", "--unit", "p7").out)
        self.assert_refused(self.translate("print 1;", "java", "--unit", "a;b"), 64, "A unit's name")

    def test_mistakes(self) -> None:
        self.assert_refused(self.translate("print 1", "lua"), 65, "Expect ';' after value.")
        self.assert_refused(self.translate("print 1;", "cobol"), 64, "javascript")
        self.assert_refused(self.paralox("translate", self.write("")), 64, "needs --to")


class RealTest(CommandTest):
    """A script stands in for `lua5.4` or `node`, and is all that the path holds."""

    def install(self, script: str, name: str = "lua5.4") -> None:
        self.write(f"#!{sys.executable}\nimport os, sys, time\n{script}\n", f"bin/{name}")
        (self.folder / "bin" / name).chmod(0o755)

    def variables(self) -> dict[str, str]:
        (self.folder / "scratch").mkdir(exist_ok=True)
        return {"PATH": str(self.folder / "bin"), "TMPDIR": str(self.folder / "scratch")}

    def compare(self, source: str, *options: str, preset: str = "lua", given: str = "") -> Result:
        result = self.paralox("compare", self.write(source), "--as", preset, *options, given=given,
                              variables=self.variables())
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])
        return result

    def test_a_real_column(self) -> None:
        self.install("assert 'io.read' in open(sys.argv[1]).read(); print(input())")
        result = self.compare("print readLine();", "--real", "--exit-code", given="fig\n")
        self.assertRegex(result.out, r"lua +│ real Lua\n.*\n.*│ fig +│ fig\n")
        self.assertIn("Real Lua agrees with lua.", result.out)
        self.assertEqual(result.status, 0)

    def test_what_runs_keeps_its_helpers(self) -> None:
        self.install("assert 'local function' in open(sys.argv[1]).read(); print(0.5)")
        result = self.compare("print 0.5;", "--real", "--show-code", "--no-helpers")
        self.assertIn("Real Lua agrees with lua.", result.out)
        self.assertEqual(result.out.partition("In Lua")[2].split()[-1], "print(str(0.5))")
        self.assertNotIn("local function", result.out)
        self.assert_refused(self.compare("", "--no-helpers"), 64, "needs --show-code")

    def test_the_verdict_is_about_the_unaltered_preset(self) -> None:
        self.install("print(1)", "python3")
        result = self.compare("print 1;", "--as", "python", "--real", preset="python,mro=depth-first")
        self.assertIn("Real Python agrees with python.", result.out)

    def test_a_difference(self) -> None:
        self.install("print(2)")
        result = self.compare("print 1;", "--real", "--exit-code")
        self.assertIn("Real Lua differs from lua.", result.out)
        self.assertEqual(result.status, 1)

    def test_failures_agree_whatever_they_say(self) -> None:
        self.install("sys.exit('lua5.4: in other words')")
        result = self.compare('error("mine");', "--real", "--exit-code")
        self.assertIn("in other words", result.out)
        self.assertEqual(result.status, 0)

    def test_why_there_is_no_column(self) -> None:
        self.assertIn("Lua is not installed", self.compare("print 1;", "--real").out)
        self.assertIn("There is no translation to Lua: [line 1]", self.compare("print #a;", "--real").out)
        self.install("sys.exit('SyntaxError: not so')", "node")
        said = " ".join(self.compare("print 1;", "--real", preset="javascript").out.split())
        self.assertIn("refuses the program, though javascript does not fail: SyntaxError: not so", said)
        self.assert_refused(self.compare("print 1;", "--real", preset="classes"), 64, "needs a preset")

    def test_too_much_output(self) -> None:
        self.install("while True: print('y' * 999)")
        report = json.loads(self.compare("print 1;", "--real", "--format", "json").out)["programs"][0]
        self.assertEqual(report["columns"], ["lua", "real Lua"])
        self.assertEqual(report["translations"][0]["real"],
                         {"ending": "stopped", "message": "It printed more than 1 MiB.", "agrees": False})

    def install_sleepers(self) -> Path:
        """Two processes hold a pipe open for as long as they live."""
        pipe = self.folder / "pipe"
        os.mkfifo(pipe)
        self.install(f"held = open({str(pipe)!r}, 'w'); os.fork(); time.sleep({2 * PATIENCE})")
        return pipe

    def test_the_time_limit_ends_the_whole_group(self) -> None:
        pipe = self.install_sleepers()
        process = self.start("compare", self.write("print 1;"), "--as", "lua", "--real",
                             "--real-seconds", "2", variables=self.variables())
        started = time.monotonic()
        self.assertEqual(pipe.read_text(), "")
        self.assertLess(time.monotonic() - started, PATIENCE)
        self.assertIn("It ran for more than 2 seconds.", self.finish(process).out)

    def test_an_interrupt_leaves_nothing_behind(self) -> None:
        pipe = self.install_sleepers()
        process = self.start("compare", self.write("print 1;"), "--as", "lua", "--real",
                             "--real-seconds", "999", variables=self.variables())
        with pipe.open() as held:
            process.send_signal(signal.SIGTERM)
            self.assertEqual(self.finish(process).status, -signal.SIGTERM)
            self.assertEqual(held.read(), "")
        self.assertEqual(list((self.folder / "scratch").iterdir()), [])

    def test_showing_code_runs_nothing(self) -> None:
        self.install(f"open({str(self.folder / 'ran')!r}, 'w')")
        source = 'print "<b>";'
        code = 'print("<b>")\n'
        for form, shown in [("table", "    " + code), ("markdown", "    " + code), ("html", "&lt;b&gt;")]:
            page = self.compare(source, "--show-code", "--format", form).out
            self.assertIn(shown, page.partition("In Lua")[2])
        report = json.loads(self.compare(source, "--show-code", "--format", "json").out)["programs"][0]
        self.assertEqual(report["translations"], [{"language": "lua", "variant": "lua", "code": code}])
        self.assertFalse((self.folder / "ran").exists())
