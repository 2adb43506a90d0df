"""Models written in Lox: each hook, what keeps answers fresh, and how faults are reported."""

import re
from pathlib import Path

from harness import CommandTest
from model_support import ModelTest

EXAMPLES = Path(__file__).resolve().parents[2] / "examples" / "models"
LOOPS = EXAMPLES.parents[1] / "bench" / "models"
DIAMOND = """
class A { m() { return "A"; } } class B < A { m() { return "B" + super.m(); } }
class C < A { m() { return "C" + super.m(); } } class D < B, C {}
"""


def with_rounds(benchmark: Path, rounds: int) -> str:
    return re.sub(r"var rounds = \d+;", f"var rounds = {rounds};", benchmark.read_text())


class Hooks(ModelTest):
    def test_order(self) -> None:
        model = "fun order(lines) { return [lines[1][0], lines[0][0], lines[0][1]]; }"
        self.check(model, DIAMOND + "print D().m();", "CBA")

    def test_order_inside_another_hook(self) -> None:
        model = """fun order(lines) { return [lines[1][0], lines[0][0]]; }
            fun lookup(ask) { return ask.find(ask.name); }"""
        program = """var a = object { x: 1 }; var b = object { x: 2 }; var c = object(a, b) {};
            print c.x; b.y = 3; print c.y;"""
        self.check(model, program, "2", "3", base="prototypes")

    def test_next(self) -> None:
        model = "fun next(ask) { return ask.home().parents()[0].find(ask.name); }"
        self.check(model, DIAMOND + "print D().m();", "BA")

    def test_bind_to_the_holder(self) -> None:
        program = """var p = object { n: 1, get() { return this.n; } };
            var g = object(p) { n: 2 }.get; print g();"""
        self.check("fun bind(ask, slot) { return slot.holder; }", program, "1", base="prototypes")

    def test_write_to_the_holder(self) -> None:
        program = "var p = object { n: 1 }; var c = object(p) {}; c.n = 2; c.k = 3; print [p.n, fields(c)];"
        self.check("fun write(ask) { return ask.find(ask.name); }", program, '[2, ["k"]]', base="prototypes")

    def test_write_opens_a_class(self) -> None:
        model = 'fun write(ask) { if (ask.receiver.kind == "class") return "method"; }'
        program = """class A { m() { return 1; } } var a = A();
            for (var i = 0; i < 2; i = i + 1) { print a.m(); A.m = fun (this) { return 2; }; }"""
        self.check(model, program, "1", "2")
        self.check(model, program, "1", "2", base="multimethods")

    def test_computed_write_keeps_the_value_of_the_assignment(self) -> None:
        model = """fun write(ask) {
            var name = ask.name;
            return fun (given) { setField(given[0], name, given[1] * 2); return "dropped"; };
        }"""
        program = """var o = object {}; var v = 2;
            print o.x = v; print setField(o, "y", 3); print [o.x, o.y, v];"""
        self.check(model, program, "2", "nil", "[4, 6, 2]")

    def test_construct(self) -> None:
        program = "class P { P(x) { this.x = x; } } print P(7).x;"
        self.check("fun construct(ask) { return ask.find(ask.receiver.typeName()); }", program, "7")
        model = "var first; fun construct(ask) { return fun (given) { return first = first or given[0]; }; }"
        self.check(model, "class S {} print S() == S();", "true")

    def test_function_as_init_still_gives_the_object(self) -> None:
        model = """fun lookup(ask) {
            if (ask.kind == "construct") return fun (given) { given[0].all = slice(given, 1, len(given)); };
        }"""
        for base in ("classes", "prototypes", "multimethods"):
            self.check(model, "class P {} print P(1, 2).all;", "[1, 2]", base=base)

    def test_choose_sees_the_applicable_methods_best_first(self) -> None:
        program = """fun f(a) { return "replaced"; } fun f(a) { return "any"; }
            fun f(a: Number) { return "number"; }
            fun f(a: String) { return "string"; } print [f(1), 1.f(), f(nil)];"""
        self.check("fun choose(ask, methods) { return methods[len(methods) - 1]; }", program,
                   '["any", "any", "any"]', base="multimethods")

    def test_missing_covers_reads_generics_and_words(self) -> None:
        model = "fun missing(ask) { var name = ask.name; return fun (given) { return [name, len(given)]; }; }"
        program = "fun f(a: String) {} print [f(1), nil.x, 2.go(3), perform([#w, 1, 2], nil)];"
        self.check(model, program, '[["f", 1], ["x", 1], ["go", 2], ["w", 3]]', base="multimethods")

    def test_a_script_may_reuse_a_built_ins_name(self) -> None:
        model = 'var len = "y"; var push; fun lookup(ask) { return ask.find(len); }'
        self.check(model, "print object { y: 1 }.x;", "1")

    def test_a_trace_says_that_bind_overrides_the_base(self) -> None:
        self.write('base("classes"); fun bind(ask, slot) { return false; }', "m.lox")
        out = self.paralox("trace", self.write("object { m() {} }.m;"), "--as", "./m.lox").out
        self.assertIn("./m.lox: the hook bind() overrides that, and binds nothing\n", out)

    def test_the_script_and_the_program_have_their_own_globals(self) -> None:
        model = 'var who = "model"; fun missing(ask) { return fun (given) { return who; }; }'
        self.check(model, 'var who = "program"; print [nil.x, who, attempt(fun () { return apply; })];',
                   '["model", "program", "Undefined variable \'apply\'."]')


class Freshness(ModelTest):
    def test_a_hook_runs_once_for_a_loop(self) -> None:
        program = "var o = object { x: 1 }; for (var i = 0; i < 1000; i = i + 1) o.x;"
        self.assertEqual(self.run_under("fun lookup(ask) { print ask.name; }", program).err, "x\n")

    def test_a_prototypes_field(self) -> None:
        model = 'fun lookup(ask) { if (ask.name == "go") return ask.find(ask.find("mode").value()); }'
        program = """var p = object { mode: "a", a() { return 1; }, b() { return 2; } }; var c = object(p) {};
            fun go() { return c.go(); }
            print [go(), go()]; p.mode = "b"; print [go(), go()];
            p.mode = "a"; print go(); c.mode = "b"; print go();"""
        self.check(model, program, "[1, 1]", "[2, 2]", "1", "2", base="prototypes")

    def test_an_arguments_value(self) -> None:
        model = 'fun lookup(ask) { if (ask.name == "go") return ask.find(ask.argument(0).value()); }'
        program = """class A { a(x) { return 1; } b(x) { return 2; } }
            fun go(x) { return A().go(x); } print [go("a"), go("b"), go("a")];"""
        self.check(model, program, "[1, 2, 1]")

    def test_an_object_reached_through_a_field(self) -> None:
        model = 'fun missing(ask) { return ask.find("helper").value().find(ask.name); }'
        program = """var h = object {}; class P {} P.helper = h; var p = P();
            fun get() { return p.x; }
            print attempt(get); h.x = 1; print get(); h.x = 2; print get();
            P.helper = object { x: 3 }; print get();"""
        self.check(model, program, "Undefined property 'x'.", "1", "2", "3", base="prototypes")

    def test_a_slot_that_a_function_captured(self) -> None:
        model = 'fun missing(ask) { var x = ask.find("x"); return fun (given) { return x; }; }'
        program = """var p = object { x: 1 }; var c = object(p) {}; fun get(o) { return o.y; }
            print get(c); p.x = 2; print [get(c), get(object { x: 3 }), get(object { x: 4 })];"""
        self.check(model, program, "1", "[2, 3, 4]", base="prototypes")

    def test_a_method_of_another_generic(self) -> None:
        self.write((EXAMPLES / "advice.lox").read_text(), "advice.lox")
        program = 'fun f(x) { print x; } fun go() { f(1); } go(); before fun f(x) { print "before"; } go();'
        self.assertEqual(self.paralox(self.write(program), "--as", "./advice.lox").out, "1\nbefore\n1\n")

    def test_each_call_gets_its_own_copy_of_what_can_change(self) -> None:
        program = "fun get() { return nil.x; } for (var i = 0; i < 2; i = i + 1) print get();"
        for start, body in (("0", "n = n + 1; return n;"), ("[]", "push(n, 1); return len(n);"),
                            ("Map()", "n[len(n)] = 1; return len(n);")):
            model = f"fun missing(ask) {{ var n = {start}; return fun (given) {{ {body} }}; }}"
            self.check(model, program, "1", "1")
        model = "fun missing(ask) { var list = []; return fun (given) { return list; }; }"
        self.check(model, "fun get() { return nil.x; } push(get(), 1); print get();", "[]")

    def test_the_examples_answers_are_kept(self) -> None:
        for name in "advice", "beta", "missing", "predicates":
            model = str(EXAMPLES / f"{name}.lox")
            traced = self.paralox("trace", str(EXAMPLES / f"{name}-demo.lox"), "--as", model).out
            self.assertIn("gave the answer", traced)
            self.assertNotIn("can change", traced)

    def test_a_longer_loop_asks_no_example_more_often(self) -> None:
        loops = sorted(LOOPS.glob("*-plain.lox"))
        self.assertGreaterEqual(len(loops), 15)
        for plain in loops:
            name = plain.name.replace("-plain", "")
            with self.subTest(name):
                misses = set()
                for rounds in (100, 200):
                    program = self.write(with_rounds(LOOPS / name, rounds))
                    result = self.paralox("run", program, "--as", str(EXAMPLES / name), "--stats")
                    misses.update(re.findall(r"^cache misses +(.*)", result.err, re.MULTILINE))
                self.assertEqual(len(misses), 1, result.err)
                base = re.findall(r"// variants: (.*)", plain.read_text())[0]
                written_out = self.paralox(self.write(with_rounds(plain, 200)), "--as", base)
                self.assertEqual((result.status, result.out), (0, written_out.out))

    def test_a_hook_can_keep_no_state(self) -> None:
        for model, message in {
            "var n = 0;\nfun lookup(ask) { n = n + 1; }":
                "./m.lox:3: A hook can't use the changing variable 'n'.",
            "var seen = [];\nfun lookup(ask) { push(seen, 1); }": "./m.lox:3: A hook changed 'seen'.",
            "fun lookup(ask) { clock(); }":
                "./m.lox:2: Only a function that a hook returns can call 'clock'.",
        }.items():
            self.assert_refused(self.run_under(model, "nil.x;"), 70, message)


class Faults(ModelTest):
    def test_a_hook_fails_at_its_own_line(self) -> None:
        for body, message in {
            "\nnope;": "./m.lox:3: Undefined variable 'nope'.",
            "\n\nlookup(ask);": "./m.lox:4: Stack overflow.",
            "\nwhile (true) {}": "./m.lox:3: Out of steps",
            "\nask.argument(0);": "./m.lox:3: Index out of range.",
            "\nask.find(1);": "./m.lox:3: Expected a string.",
            '\nask.receiver.isa("A");': "./m.lox:3: Expected the mirror of a class",
            "return 1;": "./m.lox:2: The hook lookup() must return a slot, false, a function or nil.",
            "return fun () {};": "must take one parameter",
            "return fun (given) { return ask; };": "exists only while a hook runs",
            "return fun (given) {\nreturn -nil; };": "in the model, at ./m.lox:3",
        }.items():
            result = self.run_under(f"fun lookup(ask) {{ {body} }}", "\n\n\n\n\nobject {}.x;")
            self.assert_refused(result, 70, message, "[line 6] in script")

    def test_endless_recursion_through_reads(self) -> None:
        model = 'fun missing(ask) { var m = ask.find("m"); return fun (given) { return apply(m, given); }; }'
        result = self.run_under(model, "class A { m() { return this.x; } } A().x;")
        self.assert_refused(result, 70, "Stack overflow.")

    def test_the_step_limit_holds_inside_hooks(self) -> None:
        model = "fun lookup(ask) { for (var i = 0; i < 100000; i = i + 1) {} }"
        result = self.run_under(model, "object { x: 1 }.x;", "--max-steps=9000")
        self.assert_refused(result, 70, "Out of steps")

    def test_the_program_cannot_catch_a_hooks_limit(self) -> None:
        result = self.run_under("fun lookup(ask) { while (true) {} }", "print attempt(fun () { nil.x; });")
        self.assert_refused(result, 70, "./m.lox:2: Out of steps")

    def test_a_hook_has_no_more_memory_than_the_run(self) -> None:
        model = "fun lookup(ask) { var all; while (true) all = [all]; }"
        result = self.run_under(model, "attempt(fun () { nil.x; });", "--max-memory=8M")
        self.assert_refused(result, 70, "./m.lox:2: Out of memory: the limit is 8 MiB.")

    def test_nor_has_any_other_hook(self) -> None:
        greedy = "{ var all; for (var i = 0; i < 500000; i = i + 1) all = [all]; }"
        program = DIAMOND + "var d = D(); d.x = d.m; d.m(); attempt(fun () { d.y; });"
        for hook in ["order(lines)", "next(ask)", "choose(ask, methods)", "bind(ask, slot)", "write(ask)",
                     "define(ask)", "construct(ask)", "missing(ask)"]:
            with self.subTest(hook):
                result = self.run_under(f"fun {hook} {greedy}", program, "--max-memory=8M")
                self.assert_refused(result, 70, "./m.lox:2: Out of memory: the limit is 8 MiB. Raise it")
        self.assertEqual(self.run_under(f"fun order(lines) {greedy}", program), (0, "", ""))

    def test_copying_a_long_string_takes_steps(self) -> None:
        program = """var s = "x"; for (var i = 0; i < 20; i = i + 1) s = s + s;
            var o = object {}; for (var i = 0; i < 500; i = i + 1) o.y = s;"""
        result = self.run_under("fun write(ask) { ask.argument(0).value(); }", program, "--max-steps=100000")
        self.assert_refused(result, 70, "Out of steps")

    def test_a_built_in_type_cannot_be_changed(self) -> None:
        for place in "field", "method":
            result = self.run_under(f'fun write(ask) {{ return "{place}"; }}', "Number.x = fun (this) {};")
            self.assert_refused(result, 70, "Can't change the built-in type Number.")

    def test_a_bad_order(self) -> None:
        result = self.run_under("fun order(lines) { return lines[0]; }", DIAMOND)
        self.assert_refused(result, 70, "./m.lox:2: The hook order() must return a list",
                            "each ancestor once")

    def test_a_bad_script_is_refused_before_the_program_runs(self) -> None:
        for script, message in {
            "": "must name its base",
            'base("clases");': "./m.lox:1: Unknown model or preset 'clases'. Did you mean 'classes'?",
            'base("lox");\nfun _first(x) {}': "./m.lox:2: The name '_first' is reserved",
            'base("./m.so");': "a preset or a .lox file",
            'base("lox");\nfun (': "./m.lox:2: Error at end",
            'base("lox");\nfun lookUp(ask) {}': "./m.lox:2: 'lookUp' is no hook, and nothing calls it.",
            'base("lox");\nfun bind(ask) {}': "./m.lox:2: The hook must be declared as bind(ask, slot).",
            'base("lox");\n' + 2 * 'rule("a", "?", [["a", "b"]]);': "has a rule 'a' already",
            'base("lox");\nrule("a,b", "?", [["a", "b"]]);': "can't be written in a spec",
            'base("lox");\nrule("a", "?", ["a"]);': "'rule' expects a name, a question and a list",
        }.items():
            self.write(script, "m.lox")
            self.assert_refused(self.paralox(self.write("print 1;"), "--as", "./m.lox"), 64, message)

    def test_an_own_rule_hides_one_of_the_base(self) -> None:
        program = self.write("class A { static var n = 1; few() { return 2; } many() { return 3; } }\n"
                             "class B < A {} print B.n; print B().size();")
        base, rule = 'base("lox");', 'var size = rule("statics", "?", [["few", "a"], ["many", "b"]]);'
        for script in (base + rule, rule + base):
            self.write(script + "fun missing(ask) { return ask.find(size); }", "m.lox")
            self.assertEqual(self.paralox(program, "--as", "./m.lox").out, "1\n2\n")
            self.assertEqual(self.paralox(program, "--as", "./m.lox,statics=many").out, "1\n3\n")


class Examples(CommandTest):
    def test_scripts_for_release_0_1_keep_working(self) -> None:
        demos = sorted((Path(__file__).resolve().parent / "released").glob("*-demo.lox"))
        self.assertEqual(len(demos), 2)
        for demo in demos:
            result = self.paralox("test", str(demo))
            self.assertEqual(result.status, 0, result.out)

    def test_each_works_in_every_command(self) -> None:
        demos = sorted(EXAMPLES.glob("*-demo.lox"))
        self.assertGreaterEqual(len(demos), 7)
        for demo in demos:
            model = str(demo).replace("-demo", "")
            base = re.findall(r'^base\("(.*)"\);', Path(model).read_text(), re.MULTILINE)[0]
            with self.subTest(demo.name):
                self.assertEqual(self.paralox("test", str(demo)).status, 0)
                compared = self.paralox("compare", str(demo), "--as", base, "--as", model, "--exit-code")
                self.assertEqual(compared.status, 1, compared.err)
                traced = self.paralox("trace", str(demo), "--as", model)
                # A scope hook has done its work before the run starts.
                self.assertIn("│" if "-scope" in model else Path(model).name, traced.out + traced.err)
                self.assertIn("digraph", self.paralox("graph", str(demo), "--as", model).out)
