"""Packs that hold models in Lox: as variants, as mysteries and as references."""

import json
import os
import shutil
import subprocess
import unittest
import zipfile
from typing import Any

from course_support import SUITS_GRADESCOPE, CourseTest

# A name with an underscore after it is found without one.
FALLBACK = """base("classes");
var suffix = rule("suffix", "Which name is tried next?", [["one", "x_"], ["two", "x__"]]);
fun missing(ask) {
  print "HOOK-LOG";
  return ask.find(ask.name + (suffix == "one" ? "_" : "__"));
}
"""
MYSTERY = """// SECRET-COMMENT
base("classes"); /* SECRET-COMMENT */
fun lookup(ask) {
  print "SECRET-LOG";
  if (ask.name == "refused") error("No // entry.");
  if (ask.name == "faulty") return secretName;
  if (ask.name == "endless") while (true) {}
  if (ask.name == "wrapped") return fun (arguments) { return -"text"; };
}
"""
REFERENCE = """base("classes");
fun bind(ask, secretSlot) {
  print "SECRET-LOG";
  if (ask.name == "locked") error("Locked.");
  return false;
}
"""
ANSWER = REFERENCE.replace('print "SECRET-LOG";', "").replace("secretSlot", "slot")
PROGRAM = 'class A { x_() { return "one"; } x__() { return "two"; } }\nprint A().x();\n'
PREDICTION = "== classes ==\nerror\n== ./lib/next.lox ==\none\n== lib/next.lox,suffix=two ==\ntwo\n"
PROBE = "class A { refused() { return 1; } }\nprint A().refused();\n"
UNBOUND = "class A { who() { print this; } }\nvar who = A().who;\nwho();\n"

MANIFEST = """format = 2
title = "Models"
[[unit]]
id = "u"
title = "U"
"""
EXERCISES: dict[str, tuple[str, dict[str, str]]] = {
    "guess": ('kind = "predict"\nvariants = ["classes", "./lib/next.lox", "lib/next.lox,suffix=two"]',
              {"program.lox": PROGRAM, "solution.txt": PREDICTION}),
    "make": ('kind = "write"\nvariants = ["lib/next.lox"]',
             {"starter.lox": "class A {}\n", "solution.lox": "class A { x_() { return 1; } }\n",
              "tests/x.lox": "print A().x(); // expect[lib/next.lox]: 1\n"}),
    "tell": ('kind = "classify"\nmysteries = ["classes", "secret/riddle.lox"]',
             {"starter.lox": "print 1;\n", "solution.lox": PROBE}),
    "which": ('kind = "identify"\nrules = { model = ["classes", "./lib/next.lox"] }',
              {"starter.lox": "print 1;\n", "solution.lox": PROGRAM}),
    "how": ('kind = "identify"\nbase = "lib/next.lox"\nrules = { suffix = ["one", "two"] }',
            {"starter.lox": "print 1;\n", "solution.lox": PROGRAM}),
    "rule": ('kind = "model"\nbase = "classes"\nreference = "secret/target.lox"',
             {"starter.lox": 'base("classes");\n', "solution.lox": ANSWER, "tests/unbound.lox": UNBOUND,
              "hidden/locked.lox": "class A { locked() {} } // SECRET-TEST\nprint A().locked;\n"}),
}


class ModelsTest(CourseTest):
    def setUp(self) -> None:
        super().setUp()
        manifest = MANIFEST
        for name, (keys, files) in EXERCISES.items():
            manifest += f'[[exercise]]\nid = "{name}"\nunit = "u"\ntitle = "T"\n{keys}\n'
            for path, text in {"lesson.md": "# T\n", **files}.items():
                self.write(text, f"pack/u/{name}/{path}")
        self.write(manifest, "pack/pack.toml")
        self.write(FALLBACK, "pack/lib/next.lox")
        self.write(MYSTERY, "pack/secret/riddle.lox")
        self.write(REFERENCE, "pack/secret/target.lox")

    def change(self, path: str, old: str, new: str) -> None:
        text = self.read(path)
        self.assertIn(old, text)
        self.write(text.replace(old, new, 1), path)

    def enrol(self) -> None:
        """Makes the workspace `class/ada` from the students' copy."""
        self.succeed("pack", "publish", "pack", "students.zip")
        self.succeed("exercise", "init", "class/ada", "--pack", "students.zip", "--seed", "ada")

    def published(self) -> dict[str, str]:
        with zipfile.ZipFile(self.folder / "students.zip") as archive:
            return {name: archive.read(name).decode() for name in archive.namelist()}

    def feedback(self, name: str, answer: str) -> list[dict[str, Any]]:
        """From the student's own check, and from the grader."""
        self.write(answer, f"class/ada/u/{name}/{name}.{'txt' if name == 'guess' else 'lox'}")
        own = self.paralox("exercise", "check", name, "--json", "--in", "class/ada")
        self.assertEqual(own.err, "")
        graded = self.grades("--explain", pack="pack")["ada"]["exercises"]
        return [json.loads(own.out), next(each for each in graded if each["exercise"] == name)]


class EveryKind(ModelsTest):
    def test_solutions_pass_in_a_workspace_and_in_the_grader(self) -> None:
        self.assertIn("6 exercises, 0 with flaws.", self.succeed("pack", "verify", "pack"))
        self.enrol()
        self.assertEqual(self.grades(pack="pack")["ada"]["score"], 0)
        self.succeed("pack", "solve", "pack", "key", "--seed", "ada")
        shutil.copytree(self.folder / "key", self.folder / "class/ada", dirs_exist_ok=True)
        self.assertIn("6/6 done", self.succeed("exercise", "check", "--all", "--in", "class/ada"))
        ada = self.grades(pack="pack")["ada"]
        self.assertEqual((ada["score"], ada["problems"], ada["unused"]), (6, [], []))

    @unittest.skipUnless(SUITS_GRADESCOPE, "Gradescope needs Linux on x86-64")
    def test_the_autograder_brings_the_models_along(self) -> None:
        self.assert_refused(self.paralox("pack", "gradescope", "pack", "grader.zip", "--minutes", "2"), 65,
                            "Lower steps")
        self.succeed("pack", "gradescope", "pack", "grader.zip")
        self.succeed("pack", "solve", "pack", "trial/submission")
        shutil.rmtree(self.folder / "pack")
        with zipfile.ZipFile(self.folder / "grader.zip") as archive:
            archive.extractall(self.folder / "trial/source")
        self.write('{"users": []}', "trial/submission_metadata.json")
        for script in ("setup.sh", "run_autograder"):
            subprocess.run(["bash", self.folder / "trial/source" / script], check=True, capture_output=True,
                           env={"AUTOGRADER": str(self.folder / "trial"), "PATH": os.environ["PATH"]})
        self.assertEqual(json.loads(self.read("trial/results/results.json"))["score"], 6)

    def test_a_copy_of_either_edition_is_whole(self) -> None:
        self.enrol()
        self.succeed("pack", "copy", "pack", "full.zip")
        self.succeed("pack", "verify", "full.zip")
        self.succeed("pack", "copy", "students.zip", "again")
        self.assertEqual(self.read("again/sealed.json"), self.published()["sealed.json"])

    def test_a_student_can_run_an_open_model(self) -> None:
        self.enrol()
        self.folder /= "class/ada"
        self.assertIn("Model: lib/next.lox\n", self.succeed("exercise", "next", "guess"))
        printed = self.succeed("run", "u/guess/program.lox", "--as", "lib/next.lox,suffix=two")
        self.assertEqual(printed, "two\n")
        self.write("broken", "lib/next.lox")
        self.write(PREDICTION, "u/guess/guess.txt")
        self.succeed("exercise", "check", "guess")
        self.succeed("exercise", "reset", "guess")
        self.assertEqual(self.read("lib/next.lox"), FALLBACK)

    def test_a_wrong_prediction_is_matched_against_the_models_own_rules(self) -> None:
        self.enrol()
        for feedback in self.feedback("guess", PREDICTION.replace("one", "two")):
            self.assertIn("That is what it prints with suffix=two.", json.dumps(feedback))

    def test_what_a_hook_prints_costs_no_marks(self) -> None:
        self.change("pack/lib/next.lox", 'print "HOOK-LOG";', f'print "{"x" * 20_000}";')
        self.assertIn("0 with flaws.", self.succeed("pack", "verify", "pack"))

    def test_marks_and_feedback_do_not_depend_on_threads(self) -> None:
        for index in range(12):
            self.succeed("pack", "solve", "pack", f"class/s{index}")
            if index % 2:
                self.write("class A {}\nA().endless();\n// ---\nA().faulty;\n",
                           f"class/s{index}/u/tell/tell.lox")
                self.write("class A {}\nwhile (true) { class B {} attempt(fun () { B().y; }); }\n",
                           f"class/s{index}/u/make/make.lox")
        alone = self.grades("--jobs", "1", "--explain", pack="pack")
        self.assertEqual({student["score"] for student in alone.values()}, {4, 6})
        self.assertEqual(self.grades("--jobs", "6", "--explain", pack="pack"), alone)

    def test_models_from_windows_read_the_same(self) -> None:
        for path in ("pack/lib/next.lox", "pack/secret/riddle.lox", "pack/secret/target.lox"):
            self.write("\ufeff" + self.read(path).replace("\n", "\r\n"), path)
        (self.folder / "pack/secret/riddle.lox").rename(self.folder / "pack/secret/énigme.lox")
        self.change("pack/pack.toml", "riddle", "énigme")
        self.enrol()
        self.assertEqual([each["passed"] for each in self.feedback("tell", PROBE)], [True, True])


class Secrets(ModelsTest):
    def test_the_students_copy_has_no_reference_and_no_comment_of_a_mystery(self) -> None:
        self.enrol()
        files = self.published()
        self.assertEqual([name for name in files if not name.startswith("u/")],
                         ["lib/next.lox", "pack.toml", "sealed.json"])
        for secret in ("SECRET-COMMENT", "SECRET-TEST", "secretSlot"):
            self.assertNotIn(secret, json.dumps(files))
        self.assertFalse((self.folder / "class/ada/secret").exists())

    def test_no_message_tells_of_a_mysterys_script(self) -> None:
        self.enrol()
        probes = "\n// ---\n".join(f"class A {{}}\nA().{name}();"
                                   for name in ("refused", "faulty", "endless", "wrapped"))
        for feedback in self.feedback("tell", probes):
            self.assertEqual([probe["sightings"][1]["message"] for probe in feedback["probes"]],
                             ["[line 2] No // entry.", "[line 5] This language can't do that.",
                              "The program has run into a limit.", "[line 11] Operand must be a number."])
            self.assertNotRegex(json.dumps(feedback), "(?i)secret|riddle")

    def test_a_fault_that_the_program_catches_does_not_name_the_file(self) -> None:
        self.enrol()
        own, graded = self.feedback("tell", "class A {}\nprint attempt(fun () { A().faulty(); });\n")
        self.assertEqual(own, graded)
        self.assertRegex(json.dumps(own), r"hidden-\w+\.lox:6: ")
        self.assertNotIn("riddle", json.dumps(own))

    def test_no_message_tells_of_a_reference(self) -> None:
        self.enrol()
        own, graded = self.feedback("rule", 'base("classes");\nfun bind(ask, slot) { print "mine"; }\n')
        self.assertEqual(own["checks"], [check for check in graded["checks"] if not check["hidden"]])
        for text in map(json.dumps, (own, graded)):
            self.assertNotRegex(text, "(?i)secret|target")
            for phrase in ("Under the reference:", "A counterexample:", "Your hooks printed:"):
                self.assertIn(phrase, text)

    def test_a_pack_that_would_hand_out_a_secret_is_refused(self) -> None:
        manifest = self.read("pack/pack.toml")
        self.write(FALLBACK, "pack/lib/make.lox")
        for old, new, phrase in [("secret/riddle.lox", "secret/target.lox", "is the reference of 'rule'"),
                                 ("./lib/next.lox", "u/rule/solution.lox", "is the solution of 'rule'"),
                                 ("./lib/next.lox", "lib/make.lox", "would take for an answer")]:
            with self.subTest(new):
                self.write(manifest.replace(old, new, 1), "pack/pack.toml")
                self.assert_refused(self.paralox("pack", "publish", "pack", "out"), 65, phrase)

    def test_the_solution_can_be_the_reference(self) -> None:
        self.change("pack/pack.toml", "secret/target.lox", "u/rule/solution.lox")
        self.enrol()
        self.assertNotIn("u/rule/solution.lox", self.published())
        self.assertEqual([each["passed"] for each in self.feedback("rule", ANSWER)], [True, True])

    def test_a_students_copy_that_was_changed_says_so(self) -> None:
        self.succeed("pack", "publish", "pack", "students")
        self.write("print 1;\n", "students/u/rule/tests/more.lox")
        self.assert_refused(self.paralox("exercise", "init", "w", "--pack", "students"), 65, "publish again")
        for damaged in ("", '{"sources": 1}', "[" * 100_000 + "]" * 100_000):
            self.write(damaged, "students/sealed.json")
            self.assert_refused(self.paralox("exercise", "init", "w", "--pack", "students"), 65,
                                "sealed.json is damaged")


class ImportsAndStacks(ModelsTest):
    def compose(self) -> None:
        """Each of the pack's models becomes one that stacks on another file, which imports its hooks."""
        for path in ("lib/next", "secret/riddle", "secret/target"):
            folder, name = path.split("/")
            hooks = self.read(f"pack/{path}.lox").replace('base("classes");', "")
            self.write(hooks, f"pack/{folder}/parts/{name}-hooks.lox")
            self.write(f'base("classes");\nimport "parts/{name}-hooks.lox";\n', f"pack/{path}-lower.lox")
            self.write(f'base("./{name}-lower.lox");\n', f"pack/{path}.lox")

    def test_every_kind_works_from_the_students_copy(self) -> None:
        self.compose()
        self.enrol()
        self.succeed("pack", "solve", "pack", "key", "--seed", "ada")
        shutil.copytree(self.folder / "key", self.folder / "class/ada", dirs_exist_ok=True)
        self.assertEqual(self.grades(pack="pack")["ada"]["score"], 6)
        shutil.rmtree(self.folder / "pack")
        self.assertIn("6/6 done", self.succeed("exercise", "check", "--all", "--in", "class/ada"))
        self.folder /= "class/ada"
        printed = self.succeed("run", "u/guess/program.lox", "--as", "lib/next.lox,suffix=two")
        self.assertEqual(printed, "two\n")

    def test_a_part_is_as_secret_as_its_model(self) -> None:
        self.compose()
        self.enrol()
        files = self.published()
        self.assertEqual(sorted(name for name in files if name.endswith(".lox") and name[:2] != "u/"),
                         ["lib/next-lower.lox", "lib/next.lox", "lib/parts/next-hooks.lox"])
        for secret in ("SECRET-COMMENT", "secretSlot"):
            self.assertNotIn(secret, json.dumps(files))

    def test_a_model_reads_no_file_outside_the_pack(self) -> None:
        self.compose()
        for inside, old, text in [("riddle.lox", "./riddle-lower.lox", MYSTERY),
                                  ("riddle-lower.lox", "parts/riddle-hooks.lox", "fun lookup(ask) {}\n")]:
            outside = self.folder / self.write(text, f"outside/{inside}")
            link = self.folder / "pack/secret/linked"
            link.symlink_to(outside.parent)
            original = self.read(f"pack/secret/{inside}")
            for path, phrase in [(f"../../outside/{inside}", "leads out of the pack"),
                                 (f"./parts/../../../outside/{inside}", "leads out of the pack"),
                                 (str(outside), "is absolute"),
                                 (f"./linked/{inside}", "Links are not followed")]:
                with self.subTest(path=path):
                    self.write(original.replace(old, path), f"pack/secret/{inside}")
                    self.assert_refused(self.paralox("pack", "verify", "pack"), 65, phrase)
            self.write(original, f"pack/secret/{inside}")
            link.unlink()

    def test_an_answer_imports_only_open_files(self) -> None:
        self.write('base("classes");\nimport "../../lib/no.lox";\n', "pack/u/rule/starter.lox")
        self.write("var no = false;\n", "pack/lib/no.lox")
        self.write("var no = false;\n", "pack/secret/no.lox")
        outside = self.folder / self.write("var no = false;\n", "no.lox")
        self.enrol()
        for path in ("../../lib/no.lox", "../../secret/no.lox", "../../../no.lox", "../../../../no.lox",
                     str(outside)):
            with self.subTest(path):
                answer = f'import "{path}";\n' + ANSWER.replace("return false", "return no")
                self.assertEqual([each["passed"] for each in self.feedback("rule", answer)],
                                 [path == "../../lib/no.lox"] * 2)


class Mistakes(ModelsTest):
    def test_a_path_must_stay_in_the_pack(self) -> None:
        outside = self.folder / self.write(MYSTERY, "outside/riddle.lox")
        (self.folder / "pack/linked").symlink_to(outside.parent)
        manifest = self.read("pack/pack.toml")
        for path, phrase in [("../outside/riddle.lox", "leads out of the pack"),
                             (str(outside), "is absolute"),
                             ("linked/riddle.lox", "Links are not followed"), ("lib/no.lox", "has no file"),
                             ("lib/fast.so", "native code"), ("fast.dylib", "native code")]:
            for old in ("secret/riddle.lox", "secret/target.lox"):
                with self.subTest(path=path, old=old):
                    self.write(manifest.replace(old, path), "pack/pack.toml")
                    self.assert_refused(self.paralox("pack", "verify", "pack"), 65, path, phrase)
        (self.folder / "pack/lib/link.lox").symlink_to(outside)
        self.assert_refused(self.paralox("pack", "verify", "pack"), 66, "link.lox", "It is a link")

    def test_format_1_has_no_models(self) -> None:
        self.change("pack/pack.toml", "format = 2", "format = 1")
        self.assert_refused(self.paralox("pack", "verify", "pack"), 65, "needs 'format = 2'")

    def test_a_top_level_runs_under_the_exercises_limits(self) -> None:
        self.write(MYSTERY + "for (var i = 0; i < 200000; i = i + 1) {}\n", "pack/secret/riddle.lox")
        self.assert_refused(self.paralox("pack", "verify", "pack"), 65, "secret/riddle.lox:10: ",
                            "limit is 100000")
        self.change("pack/pack.toml", 'id = "tell"', 'id = "tell"\nlimits = { steps = 300_000 }')
        self.succeed("pack", "verify", "pack")

    def test_a_top_level_is_tried_with_each_specs_settings(self) -> None:
        self.write(FALLBACK + 'if (suffix == "two") nil();\n', "pack/lib/next.lox")
        self.assert_refused(self.paralox("pack", "verify", "pack"), 65, "lib/next.lox:7: ")

    def test_verification_finds_a_faulty_hook(self) -> None:
        self.write(PROBE.replace("refused", "faulty"), "pack/u/tell/solution.lox")
        self.change("pack/secret/target.lox", 'error("Locked.")', "typo()")
        result = self.paralox("pack", "verify", "pack")
        self.assertEqual(result.status, 1)
        for phrase in ("A hook goes wrong on this program. secret/riddle.lox:6: ", "secret/target.lox:4: "):
            self.assertIn(phrase, result.out)
