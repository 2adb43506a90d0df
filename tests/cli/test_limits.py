"""The limits that involve the system: files, encodings, and memory that it refuses."""

import resource
import subprocess
from typing import Callable

from harness import CommandTest

MIB = 1 << 20
MODELS = ["classes", "prototypes", "multimethods"]


def limiting(what: int, size: int) -> Callable[[], None]:
    """As `ulimit` does, for the process that is about to start."""
    return lambda: resource.setrlimit(what, (size, size))


class LimitsTest(CommandTest):
    def test_source_may_have_64_mib(self) -> None:
        source = b"print 1;".rjust(64 * MIB)
        self.assertEqual(self.paralox(self.write(source)), (0, "1\n", ""))
        self.assert_refused(self.paralox(self.write(source + b" ")), 65, "limit of 64 MiB")

    def test_an_endless_source_is_refused(self) -> None:
        self.assert_refused(self.paralox("run", "/dev/zero"), 65, "limit of 64 MiB")

    def test_an_endless_line_of_input_ends_the_run(self) -> None:
        with open("/dev/zero", "rb") as endless:
            result = self.paralox(self.write("attempt(readLine);"), stdin=endless)
        self.assert_refused(result, 70, "line of standard input", "limit of 64 MiB")

    def test_text_that_is_no_source_is_refused_with_its_cause(self) -> None:
        source = 'print 1;\nprint "é";\n'
        for text, phrase in [
            (source.encode("latin-1"), "[line 2] Error: The source is not valid UTF-8."),
            (source.encode("utf-16"), "UTF-16"),
            (("\ufeff" + source).encode("utf-16-be"), "UTF-16"),
            (source.encode("utf-16-le"), "UTF-16"),
            (source.encode("utf-16-be"), "UTF-16"),
            (source.encode() + b"\0", "[line 3] Error: The source holds a NUL byte."),
            (source.replace("\n", "\r").encode(), "CR alone"),
            ("print “a”;".encode(), "curly quote"),
            ("print ‘a’;".encode(), "curly quote"),
            ("print „a“;".encode(), "curly quote"),
        ]:
            with self.subTest(text):
                self.assert_refused(self.paralox(self.write(text)), 65, phrase)

    def test_input_that_is_not_utf8_is_an_error_of_the_program(self) -> None:
        with open(self.folder / self.write(b"ok\n\xe9\n", "input.txt"), "rb") as given:
            result = self.paralox(self.write("print readLine(); print attempt(readLine);"), stdin=given)
        self.assertEqual(result, (0, "ok\nStandard input is not valid UTF-8.\n", ""))

    def test_a_limit_ends_the_run_after_the_output_so_far(self) -> None:
        program = self.write("print 1; attempt(fun () { var all; while (true) all = [all]; }); print 2;")
        for model in MODELS:
            for limit, start in [("--max-steps=999", "Out of steps: the limit is 999."),
                                 ("--max-memory=8M", "Out of memory: the limit is 8 MiB.")]:
                with self.subTest((model, limit)):
                    result = self.paralox("run", program, "--as", model, limit, stderr=subprocess.STDOUT)
                    self.assertEqual((result.status, result.out[:len(start) + 2]), (70, "1\n" + start))

    def test_memory_that_the_system_refuses_ends_the_run(self) -> None:
        locals_ = "".join(f"var v{i};" for i in range(500))
        for body in [
            "var all = []; while (true) push(all, 1);",
            "var all; while (true) all = [all];",
            "var all = Map(); while (true) all[len(all)] = 1;",
            'var all = "ab"; while (true) num(all = all + all);',
            "class A {} while (true) { class B < A {} A = B; }",
            "fun f() {" + locals_ + "f(); } f();",
        ]:
            for model in MODELS:
                with self.subTest((model, body[:60])):
                    program = self.write("print 1; attempt(fun () {" + body + "}); print 2;")
                    result = self.paralox("run", program, "--as", model,
                                          preexec_fn=limiting(resource.RLIMIT_AS, 100 * MIB))
                    self.assertEqual((result.status, result.out), (70, "1\n"), result.err)
                    self.assertRegex(result.err, "(?i)system.*memory|memory.*system")

    def test_memory_that_the_system_refuses_ends_the_compilation(self) -> None:
        result = self.paralox(self.write("a;" * 4 * MIB),
                              preexec_fn=limiting(resource.RLIMIT_AS, 100 * MIB))
        self.assert_refused(result, 70, "the system refused")

    def test_every_command_takes_the_deepest_nesting(self) -> None:
        program = self.write("print " + "fun () { return " * 1000 + "1" + "; }()" * 1000 + "; // expect: 1\n")
        for command in ["run", "test", "compare", "explain", "trace"]:
            with self.subTest(command):
                self.assertEqual(self.paralox(command, program).status, 0)
