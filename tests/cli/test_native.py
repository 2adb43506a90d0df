"""Machine code: it is used, it is safe, and no limit or error can tell it from the interpreter."""

import platform
import re
import resource
import signal
import unittest
from pathlib import Path
from typing import Callable

from harness import IS_SELF_CONTAINED, CommandTest, Result

HOT = """\
class Counter { init() { this.n = 0; } add(k) { this.n = this.n + step(k); } }
fun step(k) { return twice(k) - k; }
fun twice(k) { return k + k; }
var counter = Counter();
"""
WARM_UP = "for (var i = 0; i < 400000; i = i + 1) counter.add(1);\n"


def limiting(what: int, size: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(what, (size, size))


@unittest.skipUnless(platform.machine() == "x86_64", "other processors have only the interpreter")
class NativeTest(CommandTest):
    def same_in_every_mode(self, source: str, *options: str) -> Result:
        program = self.write(source)
        expected = self.paralox(program, "--native", "off", *options)
        for mode in ("on", "eager"):
            self.assertEqual(self.paralox(program, "--native", mode, *options), expected, mode)
        return expected

    def figure(self, stats: str, label: str) -> str:
        return re.findall(f"(?m)^{label} +(.*)$", stats)[0]

    def test_stats_show_what_was_compiled_and_each_exit(self) -> None:
        program = self.write(HOT + "for (var i = 0; i < 900000; i = i + 1) {\ncounter.add(1);\n"
                             "if (i == 800000) counter.other = 1;\n}")
        stats = self.paralox("run", program, "--stats").err
        self.assertRegex(stats, r"\na loop in script +\d+ +[\d,]+ +\d+ +6  counter.add")
        self.assertRegex(stats, r"\ncode that had not run +1 +7  if \(i == 800000\)")
        interpreted = self.paralox("run", program, "--stats", "--native", "off").err
        self.assertNotIn("machine code", interpreted)
        for label in ("steps", "look-ups", "cache misses"):
            self.assertEqual(self.figure(stats, label), self.figure(interpreted, label))

    def test_a_small_script_compiles_nothing(self) -> None:
        program = self.write(HOT + "for (var i = 0; i < 1000; i = i + 1) counter.add(1);")
        self.assertNotIn("machine code", self.paralox("run", program, "--stats").err)

    def test_a_model_in_lox_gets_machine_code(self) -> None:
        self.write('base("classes"); fun lookup(ask) { return ask.find("my_" + ask.name); }', "m.lox")
        program = self.write("class A { my_go() { return 1; } } var a = A(); var n = 0;\n"
                             "for (var i = 0; i < 900000; i = i + 1) n = n + a.go(); print n;")
        result = self.paralox("run", program, "--stats", "--as", "./m.lox")
        self.assertEqual(result.out, "900000\n")
        self.assertIn("a loop in script", result.err)

    def test_an_error_in_inlined_code_has_the_whole_trace(self) -> None:
        source = HOT + "for (var i = 0; i < 900000; i = i + 1) counter.add(i < 800000 and 1 or nil);"
        self.assertEqual(self.same_in_every_mode(source).err.splitlines()[1:5], [
            "[line 3] in twice()", "[line 2] in step()", "[line 1] in add()", "[line 5] in script"])

    def test_the_step_limit_stops_at_the_same_place(self) -> None:
        source = HOT + "while (true) { counter.add(1); if (counter.n > 333330) print counter.n; }"
        for limit in range(1_000_000, 1_000_004):
            self.assertIn("Out of steps", self.same_in_every_mode(source, f"--max-steps={limit}").err)

    def test_the_stack_overflows_at_the_same_depth(self) -> None:
        source = """var depth = 0;
            fun a(n) { depth = depth + 1; return b(n) + 1; } fun b(n) { return a(n + 1); }
            for (var i = 0; i < 3; i = i + 1) print [attempt(fun () { a(0); }), depth];
            a(0);"""
        self.assertIn("Stack overflow.", self.same_in_every_mode(source).err)

    def test_deep_recursion_needs_little_of_the_processors_stack(self) -> None:
        program = self.write("fun down(n) { if (n == 0) return 0; return down(n - 1) + 1; }\n"
                             "for (var i = 0; i < 20; i = i + 1) down(100000); print down(100000);")
        result = self.paralox(program, preexec_fn=limiting(resource.RLIMIT_STACK, 1 << 19))
        self.assertEqual(result.out, "100000\n")

    def test_the_memory_limit_holds(self) -> None:
        for growth in ("all = object { next: all };", "all = [all];", 'all = [all, str(len("a"))];'):
            result = self.paralox(self.write(f"var all; while (true) {growth}"), "--max-memory=64M")
            self.assert_refused(result, 70, "Out of memory: the limit is 64 MiB.", "[line 1] in script")

    def test_code_keeps_nothing_alive(self) -> None:
        source = """fun use(o) { var s = 0; for (var i = 0; i < 600000; i = i + 1) s = s + o.m(i); return s; }
            fun fill(n) { var all = nil; for (var i = 0; i < n; i = i + 1) all = [all]; return all; }
            fun first() {
              var big = fill(500000);
              class A { m(i) { if (i < 0) return A; return len(big); } }
              return use(A());
            }
            print first(); var kept = fill(500000); fill(100000); fill(100000);"""
        self.assertEqual(self.same_in_every_mode(source, "--max-memory=40M"), (0, "600000\n", ""))

    def test_code_is_never_writable_and_ctrl_c_stops_it(self) -> None:
        process = self.start(self.write(HOT + WARM_UP + 'print_error("hot"); while (true) counter.add(1);'))
        self.assertEqual(process.stderr.readline(), b"hot\n")
        maps = [line.split() for line in Path(f"/proc/{process.pid}/maps").read_text().splitlines()]
        process.send_signal(signal.SIGINT)
        self.assertIn("Interrupted.", self.finish(process).err)
        self.assertNotIn("rwxp", [fields[1] for fields in maps])

    @unittest.skipUnless(IS_SELF_CONTAINED, "shared libraries alone would take the room")
    def test_without_room_for_code_the_interpreter_runs(self) -> None:
        program = self.write(HOT + WARM_UP + "print counter.n;")
        result = self.paralox(program, "--stats", preexec_fn=limiting(resource.RLIMIT_AS, 70 << 20))
        self.assertEqual(result.out, "400000\n")
        self.assertNotIn("machine code", result.err)

    def test_code_that_keeps_being_dropped_stops_being_compiled(self) -> None:
        program = self.write("""class P { m() { return 1; } } var o = P(); var n = 0;
            for (var i = 0; i < 2000; i = i + 1) {
              setField(P, "f" + str(i), 1);
              for (var j = 0; j < 2000; j = j + 1) n = n + o.m();
            }
            print n;""")
        result = self.paralox(program, "--stats", "--as", "prototypes")
        self.assertEqual(result.out, "4000000\n")
        self.assertLess(max(int(count) for count in re.findall(r"a loop in script +(\d+)", result.err)), 10)

    def test_a_later_entry_can_change_what_code_took_for_constant(self) -> None:
        entries = """var k = 1;
            fun sum() { var n = 0; for (var i = 0; i < 900000; i = i + 1) n = n + abs(k); return n; }
            sum()
            k = 2;
            sum()
            fun abs(x) { return 3; }
            sum()
            """
        answers = self.paralox("repl", given=entries).out
        self.assertEqual(re.findall(r"\d+00000", answers), ["900000", "1800000", "2700000"])
