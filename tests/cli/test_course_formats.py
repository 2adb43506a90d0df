"""A pack's format fixes what its presets mean."""

import shutil

from course_support import SAMPLES, CourseTest

OLD = str(SAMPLES / "presets-1")
RELEASED = {
    "lox": "classes",
    "ruby": "classes,calls=method-first",
    "zote": "classes,shadow=allow",
    "rust": "classes,scope=hoisted,shadow=allow",
    "madeup": "classes,scope=early,shadow=allow,capture=copy,selfref=either",
    "javascript": "prototypes,loopvar=fresh",
    "lua": "prototypes,this=explicit,loopvar=fresh,shadow=allow",
    "self": "prototypes,write=holder",
    "magpie": "multimethods",
    "clos": "multimethods,ambiguity=left-to-right",
    "java": "multimethods,overload=declared",
}


def unwrapped(text: str) -> str:
    return " ".join(text.split())


class Formats(CourseTest):
    def in_format_2(self) -> str:
        shutil.copytree(OLD, self.folder / "new")
        self.write(self.read("new/pack.toml").replace("format = 1", "format = 2"), "new/pack.toml")
        return "new"

    def test_each_released_preset_has_its_first_settings(self) -> None:
        for name, spec in RELEASED.items():
            with self.subTest(name):
                pack = self.copy_pack(('["classes", "javascript"]', f'["{name}", "{spec}"]'))
                self.assert_refused(self.paralox("pack", "verify", pack), 65, f"'{spec}' means the same")

    def test_the_sample_verifies_only_in_its_own_format(self) -> None:
        self.assertIn("3 exercises, 0 with flaws.", self.succeed("pack", "verify", OLD))
        result = self.paralox("pack", "verify", self.in_format_2())
        self.assertIn("3 exercises, 3 with flaws.", result.out)
        self.assertNotIn("format", result.out)

    def test_right_answers_keep_their_marks(self) -> None:
        for path in (SAMPLES / "presets-1").glob("one/*/solution.*"):
            self.write(path.read_text(), f"class/ada/{path.parent.name}{path.suffix}")
        self.assertEqual(self.grades(pack=OLD)["ada"]["score"], 3)

    def test_the_students_copy_keeps_the_format(self) -> None:
        self.succeed("pack", "publish", OLD, "students")
        self.succeed("exercise", "init", "work", "--pack", "students")
        self.write("== javascript ==\nbefore\nerror\n", "work/one/missing/missing.txt")
        self.succeed("exercise", "check", "missing", "--in", "work")

    def test_verify_says_how_to_move_on(self) -> None:
        out = unwrapped(self.succeed("pack", "verify", OLD))
        self.assertIn("write 'format = 2' in pack.toml", out)
        for name in ("javascript", "magpie", "clos", "self"):
            self.assertIn(f"{name} = {RELEASED[name]} ", out)
        self.assertNotIn("java =", out)

    def test_a_student_is_told_which_spec_gives_the_same_results(self) -> None:
        advice = "'prototypes,loopvar=fresh' for 'javascript' and 'prototypes,write=holder' for 'self'"
        for pack, folder in (OLD, "old"), (self.in_format_2(), "today"):
            self.succeed("exercise", "init", folder, "--pack", pack)
            for action in "next", "check":
                out = unwrapped(self.paralox("exercise", action, "missing", "--in", folder).out)
                self.assertEqual(advice in out, pack == OLD, out)

    def test_that_advice_gives_no_mystery_away(self) -> None:
        self.succeed("exercise", "init", "work", "--pack", self.copy_pack(('"zote"', '"ruby"')))
        self.write("print 1;", "work/one/three/three.lox")
        for action in "next", "check":
            self.assertNotIn("ruby", self.paralox("exercise", action, "three", "--in", "work").out)

    def test_a_new_pack_has_format_2(self) -> None:
        self.succeed("pack", "add", "fresh", "one/task")
        self.assertTrue(self.read("fresh/pack.toml").startswith("format = 2\n"))
