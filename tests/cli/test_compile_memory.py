"""What compiling takes of the process's memory, and how `--max-memory` bounds that."""

import os
import platform
import subprocess
import unittest

from course_support import ALL_POINTS, ANSWERS, CourseTest

MIB = 1 << 20
# What the process takes before it has read anything, with some to spare.
IDLE = 7 * MIB
GLOBALS = "var a = 1; fun f() { return f; } var o = object {}; o.b = o;"
REFUSAL = "Out of memory: the limit is 8 MiB. Compiling the source takes more. Raise it with --max-memory."


def dense(before: str, item: str, after: str = "", size: int = 2 * MIB) -> str:
    """The item again and again, with its number for any `@`."""
    if "@" not in item:
        return before + item * (size // len(item)) + after
    numbers = range(100_000, 100_000 + size // (len(item) + 5))
    return before + "".join(item.replace("@", str(number)) for number in numbers) + after


# Other allocators grow and free blocks in other ways.
@unittest.skipUnless(platform.libc_ver()[0] == "glibc", "The figures are for glibc.")
class PeakMemory(CourseTest):
    def measure(self, source: str, *options: str) -> tuple[int, int]:
        """The exit status, and the peak of resident memory."""
        process = self.start("run", self.write(source), *options, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        return os.waitstatus_to_exitcode(status), usage.ru_maxrss * 1024

    def assert_frugal(self, source: str, *options: str) -> None:
        status, peak = self.measure(source, *options)
        self.assertEqual(status, 0)
        self.assertLessEqual((peak - IDLE) / len(source), 40)

    def test_dense_code_takes_at_most_40_bytes_for_each(self) -> None:
        for shape in [
            (GLOBALS, "a=a+1;"), (GLOBALS, "a;"), (GLOBALS, "f();"), (GLOBALS, "o.b=o;"),
            (GLOBALS, "if(a)a;"),
            ("print 1", "+1", ";"), (GLOBALS + "o", ".b", ";"), ("var all = [", "1,", "];"), ("", "{}"),
            ("", "{var a;}"), ("", "var g@=1;"), ("", "class A{}"), ("var all = [", '"@",', "];"),
            (GLOBALS + "fun main() {", "f();", "} main();"),
            ("fun main() { var a = 0;", "a=a+1;", "} main();"),
            (GLOBALS + "fun never() { return [", "#a,", "]; }"),
        ]:
            with self.subTest(shape):
                self.assert_frugal(dense(*shape))

    def test_no_model_or_scope_rule_takes_more(self) -> None:
        for spec in ["prototypes", "multimethods", "scope=early", "scope=hoisted", "scope=late",
                     "scope=dynamic"]:
            with self.subTest(spec):
                self.assert_frugal(dense(GLOBALS, "a=a+1;"), "--as", spec)

    def test_a_source_is_refused_before_it_has_taken_much_more_than_the_limit(self) -> None:
        for shape in [(GLOBALS, "a=a+1;"), ("", "fun(){};"), ("class A {", "m(){}", "}"), ("", "var g@;"),
                      ("", "fun(a,b,c,d){};"), ("var all = [", '"@",', "];")]:
            with self.subTest(shape):
                source = dense(*shape, size=4 * MIB)
                status, peak = self.measure(source, "--max-memory=48M")
                self.assertEqual(status, 70)
                self.assertLessEqual(peak - IDLE, 64 * MIB)


class TheLimit(CourseTest):
    def test_every_command_refuses_a_source_that_is_too_large(self) -> None:
        source = dense("var a = 0; print 1;", "a=a+1;")
        self.assert_refused(self.paralox("run", self.write(source), "--max-memory=8M"), 70, REFUSAL)
        for command in ["test", "compare", "trace"]:
            with self.subTest(command):
                result = self.paralox(command, self.write(source + "// expect: 1\n"), "--max-memory=8M")
                self.assertIn("Out of memory", result.out + result.err)

    def test_the_repl_refuses_the_whole_entry_and_goes_on(self) -> None:
        entry = dense("var a = 0;\nfun f() {\n", "a=a+1;" * 100 + "\n", 'print "part";\n}\n')
        result = self.paralox("repl", "--max-memory=8M", given=entry + "print a;\n")
        self.assertEqual(result.out, "0\n")
        self.assertEqual(result.err.count("Compiling the source takes more."), 1, result.err)

    def test_a_script_of_a_model_counts(self) -> None:
        self.write(dense('base("classes"); fun unused(a) {', "a=a+1;", "}"), "large.lox")
        arguments = ["run", self.write("print 1;"), "--as", "./large.lox"]
        self.assertEqual(self.succeed(*arguments), "1\n")
        self.assert_refused(self.paralox(*arguments, "--max-memory=8M"), 70, REFUSAL)

    def test_an_answer_of_the_greatest_size_keeps_its_marks(self) -> None:
        helpers = "class C@ { init(x) { this.x = x; } get() { return this.x + 1; } } fun f@(a) { a; }\n"
        for padding in [helpers, "x=x+1;", "fun f(){}"]:
            with self.subTest(padding):
                answer = ANSWERS["twice.lox"] + dense("fun unused(x) {", "{" + padding + "}", "}", 56_000)
                self.hand_in("class/ada", twice=answer.ljust(64 << 10))
                self.assertEqual(self.grades()["ada"]["score"], ALL_POINTS)
