"""Help, mistakes on the command line, and `paralox variants`."""

from harness import CommandTest

COMMANDS = ["run", "compare", "explain", "repl", "test", "variants"]


class UsageTest(CommandTest):
    def test_help_lists_every_command_and_fits_a_terminal(self) -> None:
        overview = self.paralox("--help").out
        for command in COMMANDS:
            self.assertRegex(overview, rf"\n  {command} .*  [A-Z]")
            result = self.paralox(command, "--help")
            self.assertEqual(result.status, 0)
            self.assertIn(f"Usage: paralox {command}", result.out)
            self.assertEqual(self.paralox("help", command), result)
            self.assertLessEqual(max(map(len, (overview + result.out).splitlines())), 80)

    def test_version(self) -> None:
        self.assertRegex(self.paralox("--version").out, r"^paralox \d+\.\d+\.\d+\n$")

    def test_every_command_that_runs_programs_takes_the_machine_options(self) -> None:
        options = ["--cache", "mono", "--gc-stress", "--max-steps", "50", "--max-memory=64M"]
        source = "while (true) {}\n"
        program = self.write(source)
        for command in [["run", program], ["compare", program], ["test", program], ["repl"]]:
            with self.subTest(command):
                result = self.paralox(*command, *options, given=source)
                self.assertRegex(result.out + result.err, r"\b50\b.*--max-steps")

    def test_mistakes_name_their_cause(self) -> None:
        program = self.write("print 1;")
        for arguments, phrase in [
            (["compre", program], "Did you mean 'compare'?"),
            (["run", "--cahce", "off", program], "Did you mean '--cache'?"),
            (["run", program, "--cache", "pol"], "Did you mean 'poly'?"),
            (["run", program, "--as", "prototype"], "prototypes"),
            (["compare", program, "--as", "this=bund"], "bound"),
            (["test", program, "--as", "jaba"], "java"),
            (["variants", "rubi"], "ruby"),
            (["run"], "needs a file"),
            (["run", program, "more.lox"], "'more.lox' is one too many"),
            (["run", program, "--as", "lua", "--as", "ruby"], "paralox compare"),
            (["--as", "lua", "compare", program], "Put 'compare' before"),
            (["run", program, "--as"], "--as"),
            (["run", program, "--max-steps", "-1"], "whole number"),
            (["run", program, "--max-memory", "lots"], "a whole number of bytes"),
            (["run", program, "--max-memory", "99999999999G"], "a whole number of bytes"),
        ]:
            with self.subTest(arguments):
                self.assert_refused(self.paralox(*arguments), 64, phrase)


class VariantsTest(CommandTest):
    def test_lists_models_rules_and_presets(self) -> None:
        out = self.paralox("variants").out
        self.assertRegex(out, r"(?m)^  multimethods +\w")
        self.assertRegex(out, r"(?m)^    this=callsite .*\[default for prototypes\]$")
        self.assertRegex(out, r"(?m)^    capture=copy .*\[needs scope=hybrid or scope=early\]$")
        self.assertRegex(out, r"(?m)^  zote .*\n += classes,shadow=allow$")

    def test_fits_the_screen(self) -> None:
        for columns in [30, 80]:
            out = self.paralox("variants", variables={"COLUMNS": str(columns)}).out
            self.assertLessEqual(max(map(len, out.splitlines())), columns)

    def test_shows_one_variant_or_one_rule(self) -> None:
        variant = self.paralox("variants", "lua").out
        self.assertIn("this=explicit", variant)
        self.assertNotIn("this=bound", variant)
        rule = self.paralox("variants", "mro").out
        self.assertIn("mro=depth-first", rule)
        self.assertNotIn("this=", rule)
