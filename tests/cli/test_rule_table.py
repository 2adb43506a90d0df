"""`paralox variants --table`, and the page that it makes. UPDATE_SNAPSHOTS=1 rewrites that page."""

import csv
import io
import json
import os
import re
from pathlib import Path
from typing import Any, Iterator

from harness import CommandTest

PAGE = Path(__file__).resolve().parents[2] / "docs" / "languages.md"
NOTICE = "<!-- Made from the presets by `./dev snapshots`. Do not edit. -->\n"
CLASH = re.compile(r"(\w+)=\S+ can't apply with (\w+)=")
LACKED = re.compile(r"The rule '\w+' has no value")


class RuleTableTest(CommandTest):
    maxDiff = None

    def table(self, *arguments: str, **options: Any) -> str:
        status, out, err = self.paralox("variants", "--table", *arguments, **options)
        self.assertEqual((status, err), (0, ""))
        return out

    def data(self, *topics: str) -> Any:
        return json.loads(self.table("--format", "json", *topics))

    def test_the_page_is_current(self) -> None:
        page = NOTICE + self.table("--format", "markdown", "--links", "../examples/rules")
        if os.environ.get("UPDATE_SNAPSHOTS"):
            PAGE.write_text(page, encoding="utf-8")
        self.assertEqual(PAGE.read_text(encoding="utf-8"), page, "See ./dev snapshots")

    def test_the_legend_has_only_the_marks_in_use(self) -> None:
        self.assertNotIn("lacks the rule", self.table("--format", "latex", "python", "java", "this"))
        page = " ".join(self.table("--format", "latex", "javascript", "java", "virtual").split())
        self.assertIn("lacks the rule", page)
        self.assertNotIn("in parentheses", page)

    def test_an_option_that_was_given_is_not_suggested(self) -> None:
        result = self.paralox("variants", "--table", "--label", "Mine")
        self.assert_refused(result, 64, "has no option --label.")
        self.assertNotIn("Did you mean", result.err)

    def test_the_cells_are_the_settings_of_the_presets(self) -> None:
        table = self.data()
        self.assertLessEqual({"python", "javascript", "ruby", "lua", "clos", "java", "csharp", "cpp"},
                             set(table["variants"]))
        for column, preset in enumerate(table["variants"]):
            settings = re.findall(r"^  (\w+)=(\S+)", self.paralox("variants", preset).out, re.MULTILINE)
            cells = {row["rule"]: row["cells"][column] for row in table["rules"]}
            self.assertEqual({rule: cell["value"] for rule, cell in cells.items() if cell}, dict(settings))

    def enabling(self, spec: str, setting: str, values: Any, depth: int = 5) -> Iterator[str]:
        """The spec if it takes the setting, or else with other rules changed so that it does."""
        refusal = self.paralox("variants", f"{spec},{setting}").err
        if not refusal:
            yield spec
        elif clash := CLASH.search(refusal):
            for rule in clash.groups():
                if depth > 0 and not f",{setting}".startswith(f",{rule}=") and f",{rule}=" not in spec:
                    for value in values[rule]:
                        yield from self.enabling(f"{spec},{rule}={value}", setting, values, depth - 1)

    def differ(self, program: str, one: str, other: str) -> bool:
        status, _, err = self.paralox("compare", program, "--as", one, "--as", other, "--exit-code")
        self.assertIn(status, (0, 1), err)
        return status == 1

    def test_each_program_shows_its_cells(self) -> None:
        table = self.data()
        values = {row["rule"]: list(row["values"]) for row in table["rules"]}
        for row in table["rules"]:
            rule, program = row["rule"], row["program"]
            taken = {cell["value"] for cell in row["cells"] if cell}
            for preset, cell in zip(table["variants"], row["cells"]):
                if not cell:
                    continue
                with self.subTest(preset=preset, rule=rule):
                    if len(taken) == 1:
                        # All the languages agree, so the program shows something that they did not choose.
                        self.assertTrue(any(self.shows(program, preset, f"{rule}={value}", values)
                                            for value in values[rule]))
                    for value in sorted(taken - {cell["value"]}):
                        self.check_cell(program, preset, f"{rule}={value}", value in cell["alike"], values)

    def shows(self, program: str, preset: str, setting: str, values: Any) -> bool:
        """Where other rules must change too, this one must make a difference of its own."""
        return any(all(self.differ(program, one, f"{start},{setting}") for one in {preset, start})
                   for start in self.enabling(preset, setting, values))

    def check_cell(self, program: str, preset: str, setting: str, is_alike: bool, values: Any) -> None:
        if LACKED.search(self.paralox("variants", f"{preset},{setting}").err):
            return
        if is_alike:
            start = next(self.enabling(preset, setting, values))
            self.assertFalse(self.differ(program, preset, f"{start},{setting}"),
                             f"The `// alike` comment in {program} is wrong about {setting}.")
        else:
            self.assertTrue(self.shows(program, preset, setting, values),
                            f"{program} gives the same answer with {setting}. Improve it, or add an "
                            "`// alike` comment; see docs/testing.md.")

    def test_marks(self) -> None:
        out = self.table("loopvar", "link", "lox", "scope=assigned", "scope=onward,loopvar=items", "lua")
        self.assertEqual([line.split() for line in out.splitlines()[:3]], [
            ["rule", "lox", "scope=assigned", "scope=onward,loopvar=items", "lua"],
            ["loopvar", "shared", "(shared)", "items*", "copy"],
            ["link", "·", "·", "·", "delegate"]])
        self.assertIn("items and copy are alike under scope=onward,loopvar=items. A counting loop", out)

    def test_it_fits_the_screen_and_breaks_no_value(self) -> None:
        table = self.data()
        cells = sorted(cell["value"] for row in table["rules"] for cell in row["cells"] if cell)
        for width in 60, 80, 100, 120:
            out = self.table(variables={"COLUMNS": str(width)}).partition("    paralox compare")[0]
            self.assertLessEqual(max(map(len, out.splitlines())), width)
            rows = [line.split() for line in out.partition("· means")[0].splitlines() if line]
            shown = [word.strip("()*") for row in rows if row[0] != "rule" for word in row[1:] if word != "·"]
            self.assertEqual(sorted(shown), cells)
        self.assertEqual(self.table().splitlines()[0].split(), ["rule", *table["variants"]])

    def test_links_lead_to_the_programs_wherever_it_runs(self) -> None:
        links = re.findall(r"\[bound\]\((.*?)\)", self.table("this", "--format", "markdown"))
        self.assertRegex(links[0], "^/.*/rules/this.lox$")
        html = self.table("this", "--format", "html", "--links", 'https://example.org/a "b" (c)/')
        self.assertIn('<a href="https://example.org/a%20%22b%22%20%28c%29/this.lox">bound</a>', html)

    def test_csv(self) -> None:
        out = self.table("link", "lua", "lox", "--format", "csv", "--links", "r")
        self.assertEqual(list(csv.reader(io.StringIO(out))), [
            ["rule", "lua", "lox", "question", "program"],
            ["link", "delegate", "", "How does an object get what its parents have?", "r/link.lox"]])

    def test_a_rule_of_a_model_of_your_own_has_no_link(self) -> None:
        model = str(PAGE.parents[1] / "examples" / "models" / "traits.lox")
        rows = {row["rule"]: row for row in self.data(model)["rules"]}
        self.assertNotIn("program", rows["conflict"])

    def test_mistakes(self) -> None:
        self.assert_refused(self.paralox("variants", "--format", "csv"), 64, "--format needs --table.")
        self.assert_refused(self.paralox("variants", "--table", "pyton"), 64, "Did you mean 'python'?")
