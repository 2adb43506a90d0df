"""No command depends on the size of stack that the system gives, which on macOS is 512 KiB for a thread."""

import resource
import signal
import subprocess

from course_support import ALL_POINTS, ANSWERS, PACK, CourseTest
from harness import PATIENCE, Result

# Every operator at every level takes the most stack to compile.
DEEPEST = ("var x = 1;" + "for (var i = x or x and x == x < x + x * object { m() {" * 999
           + "} }.m().y;;) break;" * 999)
# The same kind, within the size of an answer.
DEEP_FUNCTION = "fun unused(x) { return " + "x or x and x==x<x+x*x(" * 990 + ")" * 990 + "; }\n"
DEEP_ANSWER = ANSWERS["twice.lox"] + DEEP_FUNCTION


def shrink_stack() -> None:
    resource.setrlimit(resource.RLIMIT_STACK, (512 << 10, 512 << 10))


class SmallStackTest(CourseTest):
    def paralox(self, *arguments: str, given: str = "", **options: object) -> Result:
        return super().paralox(*arguments, given=given, preexec_fn=shrink_stack, **options)

    def test_programs(self) -> None:
        program = self.write(DEEPEST + "print x; // expect: 1\n")
        self.assertEqual(self.succeed("run", program), "1\n")
        for command in ["test", "compare", "explain", "trace"]:
            with self.subTest(command):
                self.succeed(command, program)
        self.assertEqual(self.paralox("repl", given=DEEPEST + "print x;\n"), (0, "1\n", ""))

    def test_a_model_in_lox(self) -> None:
        self.write('base("classes");' + DEEPEST, "deep.lox")
        self.assertEqual(self.succeed("run", self.write("print 1;"), "--as", "./deep.lox"), "1\n")

    def test_grading(self) -> None:
        self.hand_in("class/ada", twice=DEEP_ANSWER)
        self.hand_in("class/bob")
        for jobs in ["1", "2"]:
            with self.subTest(jobs):
                scores = [student["score"] for student in self.grades("--jobs", jobs).values()]
                self.assertEqual(scores, [ALL_POINTS, ALL_POINTS])
        self.succeed("grade", PACK, "class/ada", "--single")

    def test_exercises_and_packs(self) -> None:
        self.succeed("exercise", "init", "work", "--pack", PACK, "--seed", "ada")
        self.write(DEEP_ANSWER, "work/one/twice/twice.lox")
        self.succeed("exercise", "check", "twice", "--in", "work")
        pack = self.copy_pack()
        usual = super().paralox("pack", "verify", pack).status
        self.write(self.read("pack/one/twice/starter.lox") + DEEP_FUNCTION, "pack/one/twice/starter.lox")
        self.assertEqual(self.paralox("pack", "verify", pack).status, usual)

    def test_ctrl_c_still_breaks_off_a_wait_for_input(self) -> None:
        process = self.start(self.write("print 1; readLine();"), preexec_fn=shrink_stack)
        assert process.stdout is not None and process.stderr is not None
        self.assertEqual(process.stdout.readline(), b"1\n")
        process.send_signal(signal.SIGINT)
        try:
            process.wait(5)
        except subprocess.TimeoutExpired:  # It came between the output and the wait.
            process.send_signal(signal.SIGINT)
        self.assertEqual(process.wait(PATIENCE), -signal.SIGINT)
        self.assertIn(b"Interrupted.", process.stderr.read())
