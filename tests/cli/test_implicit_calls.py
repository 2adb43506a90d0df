"""Setters and operators have several paths, and no program, limit or error can tell which one ran."""

import os

from harness import CommandTest, Result

MODELS = ("classes", "prototypes", "multimethods")
# `--cache off` takes only the slow paths.
PATHS = (("--native", "off"), ("--cache", "mono"), ("--native", "on"), ("--native", "eager"))

GAUGE = """\
fun checked(n) { return n + 0; }
class Gauge {
  <(n) { return checked(n) < 1000000; }
  []=(i, n) { this.level = checked(n); return i; }
  set reading(n) { n = checked(n); return "ignored"; }
  right %(n) { return checked(n); }
}
var g = Gauge();
"""
USES = {"if (g < n) {}": "[line 3] in <()", "g[0] = n;": "[line 4] in []=()",
        "g.reading = n;": "[line 5] in reading()", "n % g;": "[line 6] in %()"}


class ImplicitCallsTest(CommandTest):
    def same_on_every_path(self, source: str, *options: str) -> Result:
        program = self.write(source)
        expected = self.paralox(program, "--cache", "off", *options)
        for path in PATHS:
            self.assertEqual(self.paralox(program, *path, *options), expected, (path, options))
        return expected

    def test_an_error_has_the_whole_trace(self) -> None:
        for model in MODELS:
            for use, frame in USES.items():
                source = GAUGE + f"fun use(n) {{ {use} }}\nfor (var n in [1, 2, 3, nil]) use(n);"
                self.assertEqual(self.same_on_every_path(source, "--as", model).err.splitlines()[1:5],
                                 ["[line 1] in checked()", frame, "[line 9] in use()", "[line 10] in script"])

    def test_the_step_limit_stops_at_the_same_place(self) -> None:
        source = GAUGE + "for (var n = 0; g < n; n += 1) {\ng[0] = n;\ng.reading = n;\nprint n % g;\n}"
        for model in MODELS:
            for limit in range(100, 105):
                result = self.same_on_every_path(source, "--as", model, f"--max-steps={limit}")
                self.assertIn("Out of steps", result.err)

    def test_the_stack_overflows_at_the_same_depth(self) -> None:
        source = """var depth = 0;
            class Deep {
              <(n) { depth += 1; if (this < n) return true; }
              []=(i, n) { depth += 1; this[i] = n; }
              set x(n) { depth += 1; this.x = n; }
            }
            for (var use in [fun () { Deep() < 1; }, fun () { Deep()[0] = 1; }, fun () { Deep().x = 1; }])
              print [attempt(use), depth];"""
        self.assertEqual(self.same_on_every_path(source).out.count("Stack overflow."), 3)

    def test_a_hook_can_have_one_method_serve_a_call_a_write_and_a_jump(self) -> None:
        self.write('base("classes");\nfun missing(ask) {\n'
                   'if (ask.name == "<") return ask.find("one");\n'
                   'if (ask.name == "[]=") return ask.find("two");\n}', "m.lox")
        source = """class A { one(n) { return abs(n) > 1 ? "far" : nil; } two(i, n) { return abs(i); } }
            var a = A();
            for (var n in [2, 2, 1, 3]) print [a < n ? "yes" : "no", a.one(n), a[-9] = n, a.two(-9, n), n];"""
        self.assertEqual(self.same_on_every_path(source, "--as", "./m.lox").out.splitlines(), [
            '["yes", "far", 2, 9, 2]', '["yes", "far", 2, 9, 2]', '["no", nil, 1, 9, 1]',
            '["yes", "far", 3, 9, 3]'])

    def test_a_site_of_many_classes_keeps_its_operands(self) -> None:
        # There are too many for machine code to have an arm each.
        source = """fun make(k) {
              class A { <(n) { return abs(n) < k; } []=(i, n) { return abs(k); } set x(n) { return abs(k); } }
              return A();
            }
            var all = [];
            for (var k = 0; k < 50; k += 1) push(all, make(k));
            var sum = 0;
            for (var n = 0; n < 100; n += 1) {
              for (var a in all) { if (a < n) sum += 1; a[0] = n; a.x = n; sum += n; }
            }
            print sum;"""
        for model in MODELS:
            self.assertEqual(self.same_on_every_path(source, "--as", model).out, f"{50 * 4950 + 1225}\n")

    def test_a_new_class_does_not_pay_for_the_length_of_its_setter(self) -> None:
        def seconds(head: str, use: str) -> float:
            body = "if (n > 0) return;" + "n = n * 3 + 1;" * 20_000
            loop = f"for (var i = 0; i < 40000; i += 1) {{ class B < A {{}} {use} }}"
            program = self.write(f"class A {{ {head} {{ {body} }} }} {loop} print 1;")
            before = os.times().children_user
            self.assertEqual(self.paralox(program, "--native", "off").out, "1\n")
            return os.times().children_user - before

        self.assertLess(seconds("set x(n)", "B().x = 1;"), 3 * seconds("x(n)", "B().x(1);") + 0.1)

    def test_sort_takes_the_same_steps(self) -> None:
        source = """var items = [];
            for (var i = 0; i < 6000; i += 1) push(items, str(i * 7919 % 6007));
            var calls = 0;
            sort(items, fun (a, b) { if ((calls += 1) % 1000 == 0) print calls; return compare(a, b); });
            print slice(items, 0, 4);"""
        self.assertTrue(self.same_on_every_path(source).out.endswith('["0", "1", "10", "100"]\n'))
        for limit in (50_000, 100_000):
            self.assertIn("Out of steps", self.same_on_every_path(source, f"--max-steps={limit}").err)
