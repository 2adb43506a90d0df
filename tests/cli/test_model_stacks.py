"""Models that are made of several files, give the program globals, and have switches."""

from model_support import BASES, ModelTest

LAYERS = """switch("s");
export("on", fun (value, body) { return turnOn("s", value, body); });
export("off", fun (value, body) { return turnOff("s", value, body); });
fun missing(ask) { var text = str(ask.switch("s")); return fun (arguments) { return text; }; }
"""
NOW = "var o = object {}; fun now() { return o.setting; }\n"


def wrapping(letter: str) -> str:
    return f"""fun lookup(ask) {{ var inner = ask.base();
      if (ask.name == "m") return fun (all) {{ return "{letter}" + apply(inner, all); }}; }}"""


class Switches(ModelTest):
    def test_values_nest_and_are_restored(self) -> None:
        self.check_all(LAYERS, NOW + """class K {}
            print on(1, fun () {
              return [now(), on("a", now), off(1, now), on(K, fun () { return on(1, now); })]; });
            attempt(fun () { on(2, fun () { error("no"); }); }); print now();""",
                       '["[1]", "["a", 1]", "[]", "[1, <class K>]"]', "[]")

    def test_turning_drops_no_plan(self) -> None:
        program = NOW + """var n = 0;
            for (var i = 0; i < 1000; i += 1) n += len(on(i % 3 * 10, now)) + len(now()); print n;"""
        self.check(LAYERS, program, "5666")
        for base in BASES:
            self.assert_kept(LAYERS, program, base)

    def test_an_entry_that_fails_restores_it(self) -> None:
        self.write('base("classes");' + LAYERS, "m.lox")
        result = self.paralox("repl", "--as", "./m.lox",
                              given=NOW + "on(1, fun () { nil.x = 1; });\nprint now();\n")
        self.assertIn("[]", result.out)

    def test_one_that_is_not_declared(self) -> None:
        for model, program in [('fun missing(ask) { ask.switch("t"); }', "nil.x;"),
                               ('export("f", fun () { turnOn("t", 1, nil); });', "f();")]:
            self.assert_refused(self.run_under(model, program), 70, "The model has no switch 't'.")


class Exports(ModelTest):
    def test_a_program_gets_them_and_may_take_their_names(self) -> None:
        model = 'export("limit", 3); export("names", ["a"]); export("next1", fun (n) { return n + 1; });'
        self.check_all(model, "print [limit, names, next1(1)];", '[3, ["a"], 2]')
        self.check_all(model, "var limit = 4; fun next1(n) { return n; } print [limit, next1(1)];", "[4, 1]")

    def test_what_cannot_be_exported(self) -> None:
        for model, message in [('export("two words", 1);', "can't write as a variable's name"),
                               ('class A {} export("A", A);', "exists only in the model"),
                               ("export(1, 2);", "'export' expects a name and a value")]:
            self.assert_refused(self.run_under(model, ""), 64, message)


class Stacks(ModelTest):
    def test_each_wraps_the_one_below(self) -> None:
        for base in BASES:
            self.write(f'base("{base}");' + wrapping("1"), "lib/one.lox")
            self.write('base("./one.lox");' + wrapping("2"), "lib/two.lox")
            self.check(wrapping("3"), 'class A { m() { return "0"; } } print A().m();', "3210",
                       base="./lib/two.lox")

    def test_rules_modifiers_switches_and_exports_come_along(self) -> None:
        self.write('base("classes"); modifier("low"); var r = rule("r", "?", [["a", ""], ["b", ""]]);'
                   'export("chosen", r);' + LAYERS, "low.lox")
        model = 'modifier("high"); export("both", fun (body) { return on(chosen, body); });'
        program = NOW + "low high fun f() {} print both(now);"
        self.check(model, program, '["b"]', base="./low.lox,r=b")
        self.assertEqual(self.paralox("program.lox", "--as", "./m.lox,r=a").out, '["a"]\n')

    def test_code_runs_under_the_models_below(self) -> None:
        self.write('base("classes"); fun missing(ask) { return fun (all) { return "low"; }; }', "low.lox")
        model = 'fun lookup(ask) { return fun (all) { return "high " + all[0].x; }; }'
        self.check(model, "print nil.x;", "high low", base="./low.lox")

    def test_import(self) -> None:
        self.write('fun missing(ask) { return fun (all) { return answer(); }; }\nimport "more.lox";',
                   "lib/a.lox")
        self.write("fun answer() { return 42; }", "lib/more.lox")
        self.check('import "lib/a.lox";', "print nil.x;", "42")
        self.write("fun answer() {\n return nil + 1; }", "lib/more.lox")
        self.assert_refused(self.paralox("program.lox", "--as", "./m.lox"), 70, "more.lox:2")

    def test_faults_name_the_file(self) -> None:
        self.write('base("./m.lox");', "circle.lox")
        self.write('base("classes");\nvar;', "broken.lox")
        for base, message in [("./circle.lox", "would be a base of itself"), ("./broken.lox", "broken.lox:2"),
                              ("./absent.lox", "absent.lox"), ("./plug.so", "or a .lox file")]:
            self.assert_refused(self.run_under("", "", base=base), 64, message)

    def test_too_deep(self) -> None:
        for i in range(40):
            self.write(f'base("./{i + 1}.lox");', f"{i}.lox")
        self.assert_refused(self.run_under("", "", base="./0.lox"), 64, "At most 32 models")
