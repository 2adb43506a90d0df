"""`ask.proceed` does what the program would have done without the model."""

from pathlib import Path

from model_support import BASES, ModelTest

CORPUS = Path(__file__).resolve().parents[1] / "corpus"
# Wraps all that can be wrapped, in code that is more than a call.
WRAPS_ALL = """
fun wrap(ask) {
  if (ask.kind == "construct" or ask.kind == "method") return nil;
  var proceed = ask.proceed;
  return fun (all) { var result = apply(proceed, all); return result or result; };
}
fun lookup(ask) { return wrap(ask); }
fun choose(ask, methods) { return wrap(ask); }
fun write(ask) { return wrap(ask); }
fun define(ask) { return wrap(ask); }
fun call(ask) { return wrap(ask); }
"""


def announcing(word: str) -> str:
    return f"""modifier("{word}");
      fun call(ask) {{ if (ask.member == nil or !ask.member.is("{word}")) return nil;
        var proceed = ask.proceed; var function = ask.member;
        return fun (all) {{ print "{word} " + str(function); return apply(proceed, all); }}; }}
      fun construct(ask) {{ var init = ask.base();
        return fun (all) {{ print "{word}"; return apply(init, all); }}; }}"""


class Proceed(ModelTest):
    def test_to_wrap_everything_changes_nothing(self) -> None:
        for base in ("classes", "prototypes", "java"):
            with self.subTest(base):
                self.write(f'base("{base}");{WRAPS_ALL}', "m.lox")
                result = self.paralox("conform", "./m.lox", "--corpus", str(CORPUS / "members"))
                self.assertEqual(result.status, 0, result.out + result.err)
                self.assertNotIn("departs", result.out)

    def test_other_values(self) -> None:
        model = """fun lookup(ask) { if (ask.kind != "call" or ask.count != 1) return nil;
          var proceed = ask.proceed;
          return fun (all) { return apply(proceed, [all[1], all[0]]); }; }"""
        self.check_all(model, """class A { init(n) { this.n = n; } -(o) { return this.n - o.n; }
              >(o) { return this.n > o.n; } less(o) { return this.n - o.n; } }
            print [A(1) - A(5), A(1) > A(5), A(1).less(A(3))];""", "[4, true, 2]")

    def test_a_private_field_stays_fast(self) -> None:
        self.assert_kept(WRAPS_ALL, """class A { private var n = 0; private step() { this.n += 1; }
              go() { this.step(); } }
            class B < A { go() { super.go(); } }
            var b = B(); for (var i = 0; i < 1000; i += 1) b.go();""")

    def test_all_the_arguments_that_a_call_can_have(self) -> None:
        names = ", ".join(f"a{i}" for i in range(255))
        values = ", ".join(map(str, range(255)))
        self.check(WRAPS_ALL, f"class A {{ m({names}) {{ return a254; }} }} print A().m({values});", "254")

    def test_the_hooks_of_a_model_below(self) -> None:
        for base in BASES:
            with self.subTest(base):
                self.write(f'base("{base}");{announcing("low")}', "low.lox")
                self.check(announcing("high"), """class A { init() {} high low m(n) { return n; } }
                    fun maker(n) { high low fun f() { return n; } return f; }
                    print A().m(1); print maker(2)();""",
                           "high", "low", "high <fn m>", "low <fn m>", "1", "high <fn f>", "low <fn f>", "2",
                           base="./low.lox")

    def test_as_the_answer_it_still_checks_annotations(self) -> None:
        model = 'modifier("marked"); fun call(ask) { return ask.proceed; }'
        self.check(model, 'marked fun f(n: Number) {} print attempt(fun () { f("1"); });',
                   "Parameter 'n' expects Number but got String.")

    def test_where_there_is_none(self) -> None:
        result = self.run_under("fun construct(ask) { return ask.proceed; }", "class A {} A();")
        self.assert_refused(result, 70, "'ask.proceed' is only for a read, a write, a call")


class WhatBaseGives(ModelTest):
    WRAPS = """fun lookup(ask) { var below = ask.base();
      if (below != nil and ask.kind == "call") return fun (all) { return [apply(below, all)]; }; }"""

    def test_a_call_on_another_receiver(self) -> None:
        self.write("""base("classes"); fun missing(ask) { var inner = ask.find("inner");
          return calling(ask.global("B").value().slot(ask.name), inner); }""", "low.lox")
        self.check(self.WRAPS, """class B { who() { return this.name; } }
            print object { name: "outer", inner: object { name: "inner" } }.who();""",
                   '["inner"]', base="./low.lox")

    def test_the_right_operand(self) -> None:
        self.check_all(self.WRAPS, "class B { right -(n) { return n; } } print 1 - B();", "[1]")

    def test_code_below_serves_other_values(self) -> None:
        self.write("""base("classes"); fun missing(ask) { var x = ask.find("x");
          return fun (all) { return x; }; }""", "low.lox")
        model = """fun lookup(ask) { var below = ask.base();
          return fun (all) { return apply(below, [object { y: 2, x: 3 }]); }; }"""
        self.check(model, "print object { x: 1 }.any();", "3", base="./low.lox")

    def test_each_model_of_a_tall_stack_is_asked_once(self) -> None:
        for level in range(31):
            below = f"./l{level - 1}.lox" if level else "classes"
            self.write(f'base("{below}"); fun lookup(ask) {{ ask.base(); print {level}; }}', f"l{level}.lox")
        result = self.paralox(self.write("print object { x: 1 }.x;"), "--as", "./l30.lox")
        self.assertEqual((result.out, result.err.split()), ("1\n", [str(level) for level in range(31)]))
