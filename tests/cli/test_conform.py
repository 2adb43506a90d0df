"""paralox conform, on built-in variants. Models in files have their own tests."""

from harness import CommandTest

HIDDEN = "class A { f() { return 1; } }\nvar a = A(); a.f = fun () { return 2; };\nprint a.f();\n"


class ConformTest(CommandTest):
    def test_each_model_is_steady_on_the_corpus_that_ships(self) -> None:
        for model in "classes", "prototypes", "multimethods":
            result = self.paralox("conform", model, "--exit-code")
            self.assertEqual(result.status, 0, result)
            self.assertRegex(result.out, rf"^{model} agrees with {model} in \d\d\d programs")

    def test_a_departure_is_shown_and_fails_only_on_request(self) -> None:
        arguments = ("conform", "ruby", "--corpus", self.write(HIDDEN))
        result = self.paralox(*arguments)
        self.assertEqual(result.status, 0)
        self.assertRegex(result.out, r"(?s)^departs program.lox\n.*≠ +3 +print a.f\(\); │ 2 +│ 1\n")
        self.assertIn("ruby departs from classes in 1 of 1 program (1 run).", result.out)
        self.assertEqual(self.paralox(*arguments, "--exit-code").status, 1)

    def test_a_program_runs_with_the_settings_that_it_lists(self) -> None:
        self.write("// variants: classes scope=late lua calls=method-first\n" + HIDDEN)
        brief = self.paralox("conform", "calls=method-first", "--corpus", ".").out
        self.assertIn("1 more run", brief)
        self.assertIn("(2 runs)", brief)
        full = self.paralox("conform", "calls=method-first", "--corpus", ".", "--full").out
        self.assertIn("calls=method-first,scope=late", full)

    def test_the_clock_is_no_fault(self) -> None:
        result = self.paralox("conform", "classes", "--exit-code", "--corpus", self.write("print clock();"))
        self.assertEqual(result.status, 0, result)

    def test_it_goes_on_after_an_unreadable_file(self) -> None:
        (self.folder / "gone.lox").symlink_to("nowhere")
        self.write(HIDDEN)
        result = self.paralox("conform", "ruby", "--corpus", ".")
        self.assertEqual(result.status, 66)
        self.assertIn("gone.lox", result.err)
        self.assertIn("1 of 1 program", result.out)

    def test_a_limit_hides_no_departure(self) -> None:
        source = HIDDEN.replace("print a.f();", "if (a.f() == 1) print 1; while (true) {}")
        self.assertIn("ruby departs", self.paralox("conform", "ruby", "--corpus", self.write(source)).out)

    def test_a_program_that_never_ends_is_no_departure(self) -> None:
        result = self.paralox("conform", "ruby", "--exit-code", "--corpus", self.write("for (;;) print 1;"))
        self.assertEqual(result.status, 0)

    def test_nothing_to_check_is_an_error(self) -> None:
        self.assert_refused(self.paralox("conform", "lua", "--corpus", "."), 66, "no .lox files")
        self.write("// variants: classes\n")
        self.assert_refused(self.paralox("conform", "lua", "--corpus", "."), 66, "variant of prototypes")
        self.assert_refused(self.paralox("conform"), 64, "needs one variant")
