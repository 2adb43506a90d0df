"""The man page and completion."""

import os
import re
import subprocess
from pathlib import Path

from harness import PARALOX, CommandTest

BASH_SCRIPT = Path(__file__).resolve().parents[2] / "tools/cli/shell/paralox.bash"


class ShellTest(CommandTest):
    def offers(self, *words: str) -> list[str]:
        return [line.split("\t")[0] for line in self.paralox("--complete", *words).out.splitlines()]

    def test_every_command_and_option_is_completed_and_in_the_man_page(self) -> None:
        page = self.paralox("--man").out.replace("\\&", "").replace("\\-", "-")
        commands = self.offers("")[1:]
        self.assertIn("compare", commands)
        for command in commands:
            self.assertIn(f"\n  {command} ", self.paralox("--help").out)
            section = page.split(f".SS\nparalox {command} ")[1].split("\n.S")[0]
            # Newer releases of CLI11 set the long names in a column of their own.
            options = re.findall(r"(?m)^ {2,10}(?:-\w, *)?(--[\w-]+)", self.paralox(command, "--help").out)
            self.assertEqual(set(self.offers(command, "-")[1:]), set(options))
            for option in set(options) - {"--help"}:
                self.assertIn(option + " ", section)

    def test_values(self) -> None:
        self.assertEqual(self.offers("run", "--cache", ""), ["words", "off", "mono", "poly"])
        self.assertEqual(self.offers("run", "--cache=m"), ["words", "--cache=mono"])
        self.assertEqual(self.offers("compare", "--vary", "sc"), ["words", "scope"])
        self.assertEqual(self.offers("run", "--max-steps", ""), ["words"])
        self.assertEqual(self.offers("run", "--stats", ""), ["files"])

    def test_actions(self) -> None:
        self.assertEqual(self.offers("pack", ""),
                         ["words", "add", "verify", "publish", "copy", "solve", "gradescope"])
        self.assertEqual(self.paralox("--complete", "exercise", "hi").out,
                         "words\nhint\tShow one more hint\n")
        self.assertEqual(self.offers("pack", "verify", ""), ["files"])

    def test_specs(self) -> None:
        self.assertEqual(self.offers("distinguish", "l"), ["words", "lox", "lua"])
        self.assertEqual(self.offers("x.lox", "--as", "lua,wr"),
                         ["words", "lua,write=own", "lua,write=holder"])
        self.assertEqual(self.offers("run", "--as", "lox,lin"), ["words"])
        self.assertEqual(self.offers("run", "--as", "./"), ["files"])

    def test_bash_replaces_only_what_follows_an_equals_sign(self) -> None:
        script = ('compopt() { :; }; source "$1"; '
                  'COMP_POINT=${#COMP_LINE}; _paralox paralox "$2"; echo "${COMPREPLY[@]}"')
        for line, end, expected in (("run --as lua,this=b", "b", "bound"), ("dist", "dist", "distinguish"),
                                    ("run --cache ", "", "off mono poly")):
            variables = {"PATH": str(Path(PARALOX).parent) + ":" + os.environ["PATH"],
                         "COMP_LINE": f"paralox {line}"}
            answer = subprocess.check_output(["bash", "-c", script, "-", BASH_SCRIPT, end], env=variables)
            self.assertEqual(answer.decode().strip(), expected)
