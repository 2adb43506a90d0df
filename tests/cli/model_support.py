"""Runs programs under a model in Lox."""

from harness import CommandTest, Result

BASES = ["classes", "prototypes", "multimethods"]


class ModelTest(CommandTest):
    def run_under(self, model: str, program: str, *options: str, base: str = "classes") -> Result:
        self.write(f'base("{base}");\n{model}', "m.lox")
        return self.paralox(self.write(program), "--as", "./m.lox", *options)

    def check(self, model: str, program: str, *lines: str, base: str = "classes") -> None:
        for option in ("--cache=poly", "--cache=off", "--gc-stress", "--native=eager"):
            result = self.run_under(model, program, option, base=base)
            self.assertEqual((result.out.splitlines(), result.err), (list(lines), ""), option)

    def check_all(self, model: str, program: str, *lines: str) -> None:
        """The same on each built-in model."""
        for base in BASES:
            with self.subTest(base):
                self.check(model, program, *lines, base=base)

    def assert_kept(self, model: str, program: str, base: str = "classes") -> None:
        """For a program that asks its questions a thousand times."""
        result = self.run_under(model, program, "--stats", base=base)
        self.assertEqual(result.status, 0, result.err)
        misses = next(line for line in result.err.splitlines() if line.startswith("cache misses"))
        self.assertLess(int(misses.split()[-1].replace(",", "")), 100, result.err)
