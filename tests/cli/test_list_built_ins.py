"""The built-ins that call back: no tier, cache or observer changes them, and the limits hold inside them."""

import re

from harness import CommandTest, Result

HOT = """\
var seed = 1;
fun next(none) { return seed = bitAnd(bitXor(seed * 75, 74), 1048575); }
fun turn(list, order) {
  var items = list.map(next).filter(fun (n) { return n % 5 > 0; });
  sort(items, order);
  return items[0];
}
var total = 0;
for (var i = 0; i < 1500; i = i + 1) total = total + turn(filled(40, nil), fun (a, b) { return a - b; });
print total;
print attempt(fun () { turn(filled(40, nil), fun (a, b) { return "no"; }); });
print attempt(fun () { turn("no", compare); });
print turn(filled(40, nil), compare);
"""


class ListBuiltInTest(CommandTest):
    def test_results_and_steps_are_the_same_in_every_mode(self) -> None:
        program = self.write(HOT)
        seen = set()
        for mode in (("--native", "off"), ("--native", "on"), ("--native", "eager"), ("--cache", "mono")):
            result = self.paralox("run", program, "--stats", *mode)
            seen.add((result.status, result.out, re.findall("(?m)^steps +(.*)$", result.err)[0]))
        self.assertEqual([status for status, _, _ in seen], [0], seen)

    def test_limits(self) -> None:
        for source, option, value, message in (
                ("filled(1000000000, 0);", "--max-memory", "64M", "Out of memory"),
                ("filled(1000000000, 0);", "--max-steps", "1000", "Out of steps"),
                ("sort(filled(50000, 0));", "--max-steps", "1000", "Out of steps"),
                ("sort(filled(50000, 0), compare);", "--max-steps", "10000", "Out of steps"),
                ("fun f(n) { map([n], f); } f(1);", "--max-steps", "0", "Stack overflow.")):
            self.assert_refused(self.paralox(self.write(source), option, value), 70, message)

    def test_very_many_places_can_call_them(self) -> None:
        source = "var list = [0];\n" + "list = map(list, fun (n) { return n + 1; });\n" * 300 + "print list;"
        self.assertEqual(self.paralox(self.write(source), "--native", "eager"), Result(0, "[300]\n", ""))

    def test_a_failure_shows_only_the_programs_frames(self) -> None:
        result = self.paralox(self.write("fun order(a, b) {\n  error(a);\n}\nsort([1, 2], order);"))
        self.assertEqual(result, Result(70, "", "1\n[line 2] in order()\n[line 4] in script\n"))

    def test_a_trace_shows_the_calls_back_and_no_others(self) -> None:
        out = self.paralox("trace", self.write("fun order(a, b) { return b - a; }\nsort([1, 2], order);")).out
        self.assertEqual(re.findall(r"call (\w+)\(", out), ["sort", "order"])
