"""`paralox pack gradescope`, and the autograder that it makes."""

import json
import os
import platform
import re
import shutil
import signal
import subprocess
import time
import unittest
import zipfile
from typing import Any

from course_support import BY_NAME, PACK, SUITS_GRADESCOPE, CourseTest
from harness import PATIENCE

# Each step is millions of operations, so no limit of the pack's ends it in time.
ENDLESS = ("var x = 0; fun leaf() {" + "x = x + 1;" * 3000 + "}\nwhile (true) {" + "leaf();" * 3000 + "}")


@unittest.skipUnless(SUITS_GRADESCOPE, "Gradescope needs Linux on x86-64")
class Autograder(CourseTest):
    def test_it_runs_as_gradescope_would_run_it(self) -> None:
        made = self.paralox("pack", "gradescope", self.copy_pack(BY_NAME), "grader.zip",
                            "--visibility", "after_due_date")
        self.assertEqual(made.status, 0)
        # The docs promise that a build on Ubuntu 22.04 or Debian 12 suits Gradescope's default image.
        if platform.libc_ver()[1] in ("2.35", "2.36"):
            self.assertEqual(made.err, "")
        root = self.folder / "autograder"
        with zipfile.ZipFile(self.folder / "grader.zip") as archive:
            self.assertEqual(archive.getinfo("run_autograder").external_attr >> 16, 0o100755)
            archive.extractall(root / "source")
        shutil.copy(root / "source/run_autograder", root)
        self.hand_in("autograder/submission", twice="while (true) {}", sign=None)
        self.write(json.dumps({"users": [{"email": "bob"}, {"email": "ada"}]}),
                   "autograder/submission_metadata.json")
        for script in ("source/setup.sh", "run_autograder"):
            subprocess.run(["bash", script], cwd=root, check=True, capture_output=True,
                           env={"AUTOGRADER": str(root), "PATH": os.environ["PATH"]})

        results = json.loads(self.read("autograder/results/results.json"))
        self.assertEqual((results["score"], results["output"]), (6.5, "sign.lox is missing.\n"))
        self.assertEqual([(test["number"], test["status"], test["max_score"], test["visibility"])
                          for test in results["tests"][1:3]],
                         [("1.2", "failed", 2, "after_due_date"), ("1.3", "passed", 1, "after_due_date")])

    def test_the_program_must_suit_the_image(self) -> None:
        self.assert_refused(self.paralox("pack", "gradescope", PACK, "a.zip", "--binary", self.write("text")),
                            64, "Linux on x86-64")
        shared = self.write(b"\x7fELF\x02" + bytes(13) + b"\x3e\0libc.so.6\0libarchive.so.13\0")
        self.assert_refused(self.paralox("pack", "gradescope", PACK, "a.zip", "--binary", shared),
                            64, "libarchive.so.13")
        newer = self.write(b"\x7fELF\x02" + bytes(13) + b"\x3e\0GLIBC_2.2.5\0GLIBC_2.38\0")
        result = self.paralox("pack", "gradescope", PACK, "a.zip", "--binary", newer)
        self.assertIn("needs glibc 2.38", result.err)

    def test_a_pack_that_can_pass_the_limits_needs_higher_ones(self) -> None:
        for old, new, option in (("memory_mib = 2", "memory_mib = 256", "--megabytes"),
                                 ("output_kib = 4", "output_kib = 1024", "--megabytes"),
                                 ("steps = 50_000", "steps = 2_000_000", "--minutes")):
            command = ("pack", "gradescope", self.copy_pack((old, new)), "a.zip")
            result = self.paralox(*command)
            self.assert_refused(result, 65, option)
            self.assertFalse((self.folder / "a.zip").exists())
            needed = " ".join(re.findall(r"--\w+ \d+", result.err)).split()
            self.assertIn("Under Settings", self.succeed(*command, *needed))
            (self.folder / "a.zip").unlink()

    def test_the_built_in_course_fits_the_default_limits(self) -> None:
        result = self.paralox("pack", "gradescope", "builtin", "a.zip", "--megabytes", "1", "--minutes", "1")
        megabytes, minutes = (int(figure) for figure in re.findall(r"can need (\d+)", result.err))
        self.assertLessEqual(megabytes, 768)
        self.assertLessEqual(minutes, 10)

    def launch(self, *edits: tuple[str, str]) -> "subprocess.Popen[bytes]":
        """Runs the autograder on a submission whose second answer never ends."""
        self.succeed("pack", "gradescope", PACK, "grader.zip")
        with zipfile.ZipFile(self.folder / "grader.zip") as archive:
            archive.extractall(self.folder / "source")
        (self.folder / "source/paralox").chmod(0o755)
        script = self.read("source/run_autograder")
        for old, new in edits:
            self.assertIn(old, script)
            script = script.replace(old, new)
        self.hand_in("submission", sign=ENDLESS)
        self.write('{"users": []}', "submission_metadata.json")
        return subprocess.Popen(["bash", self.write(script, "run_autograder")], cwd=self.folder,
                                env={"AUTOGRADER": str(self.folder), "PATH": os.environ["PATH"]},
                                stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)

    def results(self) -> Any:
        return json.loads(self.read("results/results.json"))

    def test_a_grader_that_is_stopped_leaves_the_marks_so_far(self) -> None:
        for stop in (signal.SIGALRM, signal.SIGKILL):
            # The script's own timeout takes SIGALRM for the end of its time. SIGKILL is how memory runs out.
            record = "bash -c 'echo $$ > pid; exec \"$@\"' -"
            word = "timeout --kill" if stop == signal.SIGALRM else "source/paralox grade"
            script = self.launch((word, f"{record} {word}"))
            deadline = time.monotonic() + PATIENCE
            while not (self.folder / "results/results.json").exists() or self.results()["score"] == 0:
                self.assertLess(time.monotonic(), deadline)
                time.sleep(0.01)
            os.kill(int(self.read("pid")), stop)
            self.assertEqual(script.wait(PATIENCE), 0)
            results = self.results()
            self.assertEqual([test["score"] for test in results["tests"]], [4, 0, 0, 0, 0, 0])
            self.assertIn("ran out of time or memory on sign.lox", results["output"])
            self.assertEqual(os.listdir(self.folder / "results"), ["results.json"])
            shutil.rmtree(self.folder / "results")
            (self.folder / "grader.zip").unlink()

    def test_a_grader_that_cannot_start_leaves_results(self) -> None:
        self.assertEqual(self.launch(("source/pack", "source/lost")).wait(PATIENCE), 0)
        self.assertEqual(self.results()["score"], 0)
        self.assertIn("tell your instructor", self.results()["output"])
