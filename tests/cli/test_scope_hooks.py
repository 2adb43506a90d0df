"""The hooks that decide what the names of variables mean. The manual's examples cover the usual cases."""

import time
from pathlib import Path

from harness import CommandTest, Result

ROOT = Path(__file__).resolve().parents[2]
PYTHON = str(ROOT / "examples/models/python-scope.lox")
JAVASCRIPT = str(ROOT / "examples/models/javascript-scope.lox")
# Lua: a name means the last declaration that has ended above it, or else a global that starts as nil.
LUA = """
fun resolve(ask) {
  if (ask.declares) return ask;
  for (var scope = ask.scope; scope != nil; scope = scope.parent) {
    var above = scope.mentions(ask.name, "declaration");
    var last = above.before(ask).last();
    if (last != nil and last.kind == "var" and ask.isInside(last)) last = above.before(last).last();
    if (last != nil) return last;
  }
  return ask.scope.top;
}
fun lifetime(ask) { if (!ask.declares) return "nil"; }
"""


class ScopeHooks(CommandTest):
    def under(self, model: str, program: str, *options: str, command: str = "run") -> Result:
        self.write('base("classes"); modifier("move");\n' + model, "m.lox")
        return self.paralox(command, self.write(program), "--as", "./m.lox", *options)

    def check(self, model: str, program: str, *lines: str) -> None:
        for options in [[], ["--native=eager", "--gc-stress"]]:
            self.assertEqual(self.under(model, program, *options), (0, "\n".join(lines) + "\n", ""))

    def test_lua(self) -> None:
        self.check(LUA, """
            fun set() { made = 1; } print made; set(); print made;
            { var x = 1; fun first() { return x; } var x = x + 1; print [first(), x, len("ab")]; }""",
                   "nil", "1", "[1, 2, 2]")

    def test_a_name_can_mean_a_declaration_of_another(self) -> None:
        model = """fun resolve(ask) {
            if (ask.name == "it") return ask.scope.function.mentions(nil, "parameter").first(); }"""
        self.check(model, "print map([1, 2], fun (n) { it += 1; return it * n; });", "[4, 9]")

    def test_a_copy_is_shared_by_the_functions_inside_its_closure(self) -> None:
        model = 'fun capture(ask) { if (len(ask.closure.modifiers) > 0) return "copy"; }'
        self.check(model, """{
            var n = 0;
            move fun own() { fun bump() { n += 1; } bump(); return n; }
            fun shared() { return n += 10; }
            print [own(), shared(), own(), n];
            move fun down(k) { return k == 0 ? "done" : down(k - 1); }
            var kept = down; fun drop() { down = nil; } drop(); print kept(2);
        }""", "[1, 10, 2, 10]", "done")

    def test_a_hook_can_share_where_the_base_copies(self) -> None:
        self.write('base("classes,capture=copy"); fun capture(ask) { if (ask.name == "a") return "shared"; }',
                   "m.lox")
        program = self.write("{ var a = 1; var b = 1; fun f() { return [a, b]; } a = 2; b = 2; print f(); }")
        self.assertEqual(self.paralox(program, "--as", "./m.lox"), (0, "[2, 1]\n", ""))

    def test_a_dynamic_variable_is_restored_after_an_error(self) -> None:
        self.check('fun lifetime(ask) { if (ask.name == "depth") return "dynamic"; }', """
            var depth = 0; fun show() { print depth; } fun fail(depth) { show(); nil(); }
            attempt(fun () { fail(5); }); show();""", "5", "0")

    def test_a_function_that_the_script_calls_is_no_hook(self) -> None:
        model = "fun resolve(a, b) { return nil; } fun lookup(ask) { return resolve(1, 2); }"
        self.check(model, "var x = 1; print x;", "1")

    def test_mirrors_print_readably(self) -> None:
        model = 'fun resolve(ask) { if (ask.kind == "read") print [ask, ask.scope, ask.scope.top]; }'
        result = self.under(model, "fun f(x) {\n  return x;\n}")
        self.assertEqual(result.err, "[<read of x at line 2>, <scope of f at line 1>, <top level>]\n")

    def test_imports(self) -> None:
        self.write("total = 1;\nfun add() { nonlocal total; total += 1; }\nfun own() { total = 9; }",
                   "lib.lox")
        program = self.write('import "lib.lox"; add(); own(); print total;')
        self.assertEqual(self.paralox(program, "--as", PYTHON), (0, "2\n", ""))
        self.write("\nfun f(x) { nonlocal x; }", "lib.lox")
        self.assert_refused(self.paralox(program, "--as", PYTHON), 65,
                            "[lib.lox:2] Error at 'x': A parameter can't be nonlocal.")

    def test_a_model_asks_the_one_below_where_it_gives_nil(self) -> None:
        self.write(Path(PYTHON).read_text(), "python.lox")
        self.write('fun isGlobal(name) { return name[0] == "G"; }', "names.lox")
        self.write("""base("./python.lox"); import "names.lox"; export("twice", fun (n) { return 2 * n; });
            fun resolve(ask) { if (isGlobal(ask.name)) return ask.scope.top; }""", "m.lox")
        program = self.write("x = 1; fun f() { x = 2; G = twice(x); } f(); print [x, G];")
        self.assertEqual(self.paralox(program, "--as", "./m.lox"), (0, "[1, 4]\n", ""))
        self.assert_refused(self.paralox(self.write("fun f(G) { nonlocal G; }"), "--as", "./m.lox"), 65,
                            "it is a parameter")
        self.write('base("./python.lox"); fun resolve(ask) { if (ask.kind == "nonlocal") return ask.scope; }',
                   "m.lox")
        self.assert_refused(self.paralox(self.write("fun f(x) { nonlocal x; }"), "--as", "./m.lox"), 65,
                            "A parameter can't be nonlocal.")

    def test_selections(self) -> None:
        model = """fun resolve(ask) {
            if (ask.name != "here") return nil;
            var all = ask.scope.mentionsInside("a", nil);
            var lines = fun (selection) { return map(selection.all(), fun (each) { return each.line; }); };
            print [lines(all), lines(all.before(ask)), all.first().kind, all.last().kind, all];
            print [lines(ask.scope.mentions("a", ["read", "declaration", "var"])),
                   ask.scope.mentions("", nil).first(), ask.scope.mentions("here", nil).last() == ask]; }"""
        result = self.under(model, "var a;\n{ a = 1; }\nfun f() { a; }\na;\nvar here;\na = 2;")
        self.assertEqual(result.err, '[[1, 2, 4, 6], [1, 2, 4], "var", "assign", <4 mentions>]\n'
                                     "[[1, 4], nil, true]\n")

    def test_javascript_refuses_a_var_beside_a_function_of_a_block(self) -> None:
        self.assert_refused(self.paralox(self.write("{ fun g() {} var g; }"), "--as", JAVASCRIPT), 65,
                            "Already a variable with this name")

    def test_the_prompt_remembers_earlier_entries(self) -> None:
        entries = "x = 1;\nfun f() { x = 2; return x; }\nprint [f(), x];\n"
        self.assertIn("[2, 1]", self.paralox("repl", "--as", PYTHON, given=entries).out)
        self.write('base("classes");' + LUA, "m.lox")
        entries = "var x = 1;\nfun f() { x = x + 1; y = 5; }\nf();\nprint [x, y, z];\n"
        self.assertIn("[2, 5, nil]", self.paralox("repl", "--as", "./m.lox", given=entries).out)

    def test_the_lab_gives_the_reason(self) -> None:
        program = self.write("var x = 1;\nfun f() { x = 2; }\nf();\nprint x;\n")
        for command in [["explain", program, "--as", PYTHON],
                        ["trace", program, "--as", PYTHON, "--variables"],
                        ["compare", program, "--as", "classes", "--as", PYTHON]]:
            with self.subTest(command[0]):
                self.assertIn("local to all of a function", " ".join(self.paralox(*command).out.split()))

    def test_each_refusal_is_at_its_line(self) -> None:
        result = self.under('fun resolve(ask) { if (ask.kind == "assign") error("No."); }',
                            "var x;\nx = 1;\nprint 0;\nx = 2;")
        self.assert_refused(result, 65, "[line 2] Error at 'x': No.", "[line 4] Error at 'x': No.", "m.lox:2")

    def test_a_silly_answer_is_one_compile_error(self) -> None:
        inner = 'ask.scope.top.mentionsInside("b", "var").first()'
        for hook, body, phrase in [
            ("resolve", "return 3;", "must return a scope, a declaration or nil"),
            ("resolve", "return fun () {};", "must return a scope, a declaration or nil"),
            ("resolve", "return ask.scope.mentions(nil, nil);", "must return a scope, a declaration or nil"),
            ("resolve", "return ask;", "no declaration"),
            ("resolve", "return ask.scope.top;", "it is a parameter"),
            ("resolve", f"return {inner}.scope;", "not around it"),
            ("resolve", f'if (ask.kind == "read") return {inner};', "not around it"),
            ("resolve", f"return {inner};", "a later declaration"),
            ("resolve", 'ask.scope.mentions("a", "vars").count();', "'vars'"),
            ("resolve", "ask.isBefore(ask.scope);", "a mention"),
            ("resolve", "ask.scope.mentions(1, nil).count();", "a string"),
            ("resolve", "return ask.nothing;", "m.lox:2"),
            ("lifetime", 'return "never";', "'never'"),
            ("lifetime", 'return ["nil", "dead"];', "'dead'"),
            ("lifetime", "return [1];", "must return"),
            ("capture", "return true;", 'must return "copy", "shared" or nil'),
        ]:
            with self.subTest(body):
                result = self.under(f"fun {hook}(ask) {{ {body} }}",
                                    "var a; { var b; } fun f(p) { return fun () { return p; }; } print a;")
                self.assert_refused(result, 65, phrase)
                self.assertEqual(result.err.count("] Error"), 1)

    def test_limits(self) -> None:
        endless = "fun resolve(ask) { while (true) {} }"
        for command in ["run", "explain"]:
            result = self.under(endless, "var x;", command=command)
            self.assertNotEqual(result.status, 0)
            self.assertIn("m.lox:2: Out of steps", result.err)
        busy = "fun resolve(ask) { for (var i = 0; i < 9000; i += 1) {} }"
        result = self.under(busy, "var x;" * 50, "--max-steps", "100000")
        self.assert_refused(result, 70, "the limit is 100000")

    def test_compile_time_is_about_linear(self) -> None:
        def seconds(model: str, lines: int) -> float:
            line = "var v@ = x; x = v@; { var x = fun () { return x; }; }\n"
            body = "".join(line.replace("@", str(i)) for i in range(lines))
            program = self.write(f"fun f(x) {{\n{body}}}")
            start = time.monotonic()
            self.assertEqual(self.paralox(program, "--as", model), (0, "", ""))
            return time.monotonic() - start

        for model in [PYTHON, JAVASCRIPT]:
            self.assertLess(seconds(model, 16000), 16 * 4 * seconds(model, 1000))
