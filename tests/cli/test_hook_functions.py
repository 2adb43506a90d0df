"""A program can't tell from a hook's functions how often the hook was asked."""

from harness import CommandTest

MODES = [["--cache=off"], ["--cache=mono"], ["--cache=poly"], ["--native=off"], ["--native=eager"],
         ["--gc-stress"], ["--native=eager", "--gc-stress"]]
# `get` is one place that meets two shapes. The garbage brings on collections, which drop plans.
PROGRAM = """
class A {} class B {} var a = A(); var b = B();
fun get(o) { return o.x; }
fun churn() { var all = []; for (var i = 0; i < 40; i = i + 1) push(all, split(big, "")); }
var big = "ab"; for (var i = 0; i < 14; i = i + 1) big = big + big;
"""


def giving(made: str, value: str = "f") -> str:
    """A model under which reading any missing name gives this."""
    return f"fun missing(ask) {{ {made} return fun (arguments) {{ return {value}; }}; }}"


class HookFunctions(CommandTest):
    def check(self, model: str, program: str, expected: str) -> None:
        self.write('base("classes");\n' + model, "m.lox")
        for mode in MODES:
            with self.subTest(mode):
                result = self.paralox(self.write(PROGRAM + program), "--as", "./m.lox", *mode)
                self.assertEqual(result, (0, expected + "\n", ""))

    def test_the_same_code_with_the_same_captures_is_one_function(self) -> None:
        program = """var first = get(a); var same = [first == get(a), first == get(b), first == a.x];
            churn(); push(same, first == get(a)); print same;"""
        for model in [
            giving("var f = fun () {};"),
            giving('var name = ask.name + "!"; var nan = 0 / 0; fun f() { return [name, nan]; }'),
            giving("fun f(n) { if (n > 0) f(n - 1); }"),
            giving("var f; for (var i = 0; i < 50; i = i + 1) f = wrap(f); var last = f;", "last")
            + "fun wrap(inner) { return fun () { return inner; }; }",
            giving("var f = helper;") + "fun helper() {}",
            "fun missing(ask) { fun itself(arguments) { return itself; } return itself; }",
        ]:
            with self.subTest(model):
                self.check(model, program, "[true, true, true, true]")

    def test_other_code_or_other_captures_make_another(self) -> None:
        self.check(giving("var name = ask.name; fun f() { return name; }"),
                   "var y = a.y; print [a.x == y, a.x == b.x, y()];", '[false, true, "y"]')
        self.check(giving("var o = ask.receiver; fun f() { return o; }"),
                   "print [get(a) == get(a), get(a) == get(A()), get(b)() == b];", "[true, false, true]")
        self.check(giving("fun f() {} fun g() {}", "f == g"), "print get(a);", "false")
        self.check(giving("var f = keep(0); var g = keep(-0);", "[f == g, 1 / g() < 0]")
                   + "fun keep(n) { return fun () { return n; }; }", "print get(a);", "[false, true]")

    def test_a_map_has_one_key_for_it(self) -> None:
        self.check(giving("fun f() {}"), """var seen = Map();
            for (var i = 0; i < 3000; i = i + 1) { seen[get(a)] = i; seen[get(b)] = i; }
            churn(); print [len(seen), seen[a.x], a.x];""", "[1, 2999, <fn f>]")

    def test_a_captured_top_level_function_is_that_function(self) -> None:
        self.check(giving("var f = helper;", "f == helper") + "fun helper() {}", "print get(a);", "true")

    def test_what_can_change_is_fresh_for_each_call(self) -> None:
        program = "var f = get(a); f(); print [f(), get(a)(), get(a) == get(a)];"
        self.check(giving("var n = 0; fun f() { return n = n + 1; }"), program, "[2, 1, false]")
        self.check(giving("var all = []; fun f() { push(all, 1); return len(all); }"),
                   program, "[2, 1, false]")
        self.check(giving("fun f() {} var all = [f];", "all"),
                   "print [get(a) == get(a), get(a)[0] == get(a)[0]];", "[false, true]")

    def test_functions_that_the_program_has_lost_are_freed(self) -> None:
        self.write('base("classes");' + giving("var o = ask.receiver; fun f() { return o; }"), "m.lox")
        program = "class A {} for (var i = 0; i < 30000; i = i + 1) { var a = A(); a.all = [i, i, i]; a.x; }"
        self.assertEqual(self.paralox(self.write(program), "--as", "./m.lox", "--max-memory=1M"), (0, "", ""))
