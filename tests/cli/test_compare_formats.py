"""The labels of `paralox compare`, and its CSV and LaTeX."""

import csv
import io
import json
import os
import re
import shutil
import subprocess
import sys
import unittest
from pathlib import Path

from harness import PATIENCE, CommandTest

SAME = "class A { m() {} } var a = A();\nprint a.m == a.m;\n"
PAIR = ("--as", "python", "--label", "Snake", "--as", "lox", "--label", "Book")
SPECIALS = "#$%&_{}\\^~<>|'` -- ,, [x] \\end{document} ^^M"
FOREIGN = "é ő ą « – € α Ж 中文 😀 e\u0301"
LONG = 'var s = "x"; for (var i = 0; i < 16; i += 1) s += s;\nprint s;\n'


def printing(*texts: str) -> str:
    return "".join(f'print "{text}";\n' for text in texts)


class FormatTest(CommandTest):
    def compare(self, *arguments: str) -> str:
        """Python is the only real language that it finds."""
        tools = self.folder / "bin"
        if not tools.exists():
            tools.mkdir()
            (tools / "python3").symlink_to(os.path.realpath(sys.executable))
        status, out, err = self.paralox("compare", *arguments, variables={"PATH": str(tools)})
        self.assertEqual((status, err), (0, ""))
        return out


class LabelTest(FormatTest):
    def test_a_label_stands_for_its_spec_in_every_format(self) -> None:
        program = self.write(SAME, "p")
        for form in "table", "markdown", "html", "latex", "csv":
            with self.subTest(form):
                out = self.compare(program, *PAIR, "--format", form, "--real", "--show-code", "--cost")
                self.assertIn("Snake and Book differ", out)
                self.assertIn("Snake gives the same answer as Book.", out)
                self.assertIn("Real Python agrees with Snake.", out)
                self.assertIn("def m(self):", out)
                self.assertNotRegex(out, r"\b(python|lox)\b")

    def test_json_keeps_the_specs(self) -> None:
        survey = json.loads(self.compare(self.write(SAME), *PAIR, "--as", "ruby", "--format", "json"))
        self.assertEqual(survey["variants"], ["python", "lox", "ruby"])
        self.assertEqual(survey["labels"], ["Snake", "Book", "ruby"])
        self.assertEqual(survey["programs"][0]["groups"], [["Snake", "ruby"], ["Book"]])

    def test_a_matrix(self) -> None:
        out = self.compare(self.write(SAME, "a.lox"), self.write(SAME, "b.lox"), *PAIR, "--real")
        self.assertRegex(out, "program +Snake +Book +real Python +decided by\n")

    def test_with_vary_and_all(self) -> None:
        program = self.write(SAME)
        self.assertIn("│ Book,equality=identity │ Book,equality=method\n",
                      self.compare(program, "--as", "lox", "--label", "Book", "--vary", "equality"))
        survey = json.loads(self.compare(program, "--all", *PAIR, "--format", "json"))
        self.assertEqual(survey["variants"].count("python"), 1)
        self.assertEqual(survey["labels"][survey["variants"].index("python")], "Snake")

    def test_wide_characters_line_up(self) -> None:
        out = self.compare(self.write("print 1;"), "--as", "lox", "--label", "古典語", "--as", "lox")
        self.assertEqual([line.partition("│")[2] for line in out.splitlines()[0:3:2]],
                         [" 古典語 │ lox", " 1      │ 1"])

    def test_any_text_will_do(self) -> None:
        for label in "this=bound", "a.so", "{}", "[a,b]", "%%", "--as", "<b>":
            out = self.compare(self.write(SAME), "--as", "lox", "--label", label, "--format", "json")
            self.assertEqual(json.loads(out)["labels"], [label])

    def test_mistakes(self) -> None:
        for arguments, phrase in [
                (("--label", "A", "--as", "lox"), "needs an --as of its own"),
                (("--as", "lox", "--label", "A", "--label", "B"), "--label 'B' needs an --as of its own"),
                (("--as", "lox", "--label", ""), "can't be empty"),
                (("--as", "lox", "--label", "  "), "can't be empty"),
                (("--as", "lox", "--label", "a\nb"), "one line of visible text, and 'a\\nb' is not"),
                (("--as", "lox", "--label", "A", "--as", "lua", "--label", "A"), "would be called 'A'"),
                (("--as", "lox", "--label", "lua", "--as", "lua"), "would be called 'lua'"),
                (("--as", "lua", "--label", "real Lua"), "would be called 'real Lua'")]:
            with self.subTest(arguments):
                self.assert_refused(self.paralox("compare", self.write(SAME), *arguments), 64, phrase)


class CsvTest(FormatTest):
    def records(self, *arguments: str) -> list[dict[str, str]]:
        out = self.compare(*arguments, "--format", "csv").removeprefix("\ufeff")
        rows = list(csv.reader(io.StringIO(out, newline=""), strict=True))
        self.assertEqual({len(row) for row in rows}, {len(rows[0])})
        return [dict(zip(rows[0], row)) for row in rows[1:]]

    def printed(self, source: str, *options: str) -> list[str]:
        records = self.records(self.write(source), "--as", "lox", *options)
        return [record["lox"] for record in records if record["kind"] == "same"]

    def test_the_whole_file(self) -> None:
        self.assertEqual(self.compare(self.write(SAME), *PAIR, "--format", "csv").split("\r\n"), [
            "program,kind,line,code,Snake,Book,note",
            'program.lox,differs,2,"print a.m == a.m;",true,false,',
            "program.lox,result,,,A,B,",
            'program.lox,blame,2,"print a.m == a.m;",,,'
            "\"Snake and Book differ. The rule 'equality' decides: with "
            'equality=identity, Snake gives the same answer as Book."',
            ""])

    def test_text_comes_back_as_it_was(self) -> None:
        texts = [SPECIALS, FOREIGN, "a,b;c", "one\ntwo", " padded ", ""]
        self.assertEqual(self.printed(printing(*texts) + 'print ["a"];'), [*texts, '["a"]'])

    def test_a_byte_order_mark_only_where_it_is_needed(self) -> None:
        out = self.compare(self.write(printing("é")), "--format", "csv")
        self.assertTrue(out.startswith("\ufeffprogram,"))

    def test_formulas_are_disarmed_and_numbers_are_not(self) -> None:
        formulas = ["=1+1", "+1", "-1+1", "@SUM(A1)", " =A1", "-", "-1e", "-A1", "＝1", "-1\n=2"]
        numbers = ["-3", "-0.5", "-1e+21", "-2.5e-07", "1-1"]
        self.assertEqual(self.printed(printing(*formulas, *numbers, "\t=1")),
                         [*("'" + formula for formula in formulas), *numbers, "\\t=1"])
        out = self.compare(self.write("print 1;", "=p"), "--as", "lox", "--label", "@me", "--format", "csv")
        self.assertIn("code,'@me,note\r\n'=p,same,", out)

    def test_it_has_every_row_and_cuts_only_what_a_spreadsheet_cannot_hold(self) -> None:
        self.assertEqual(len(self.printed("for (var i = 0; i < 600; i += 1) print i;")), 600)
        self.assertEqual(self.printed(LONG), ["x" * 32_000 + "… (65,536 bytes in all; see --full)"])
        self.assertEqual(self.printed(LONG, "--full"), ["x" * 65_536])

    def test_several_programs_with_real_languages(self) -> None:
        programs = self.write("print [#word];", "a.lox"), self.write(SAME, "b.lox")
        records = self.records(*programs, "--as", "lua", *PAIR, "--real", "--show-code", "--cost")
        self.assertEqual([(each["program"], each["Book"], each["real Python"])
                          for each in records if each["kind"] == "result"],
                         [("a.lox", "A", ""), ("b.lox", "B", "A")])
        self.assertIn("Lua is not installed", "".join(each["note"] for each in records))
        [code] = [each for each in records if each["kind"] == "translation"]
        self.assertIn("class A:\n    def m(self):\n", code["Snake"])
        steps = [each["Book"] for each in records if each["note"] == "steps"]
        self.assertEqual([count.isdigit() for count in steps], [True, True])


class LatexTest(FormatTest):
    def latex(self, *arguments: str) -> str:
        return self.compare(*arguments, "--format", "latex")

    def test_a_row(self) -> None:
        out = self.latex(self.write(SAME), *PAIR)
        self.assertIn(r" & \textbf{line} & \textbf{code} & \textbf{Snake} & \textbf{Book} \\", out)
        self.assertIn(r"\ensuremath{\neq} & 2 & \texttt{print a.m == a.m;} & \texttt{true} & "
                      r"\texttt{false} \\", out)

    def test_text_stays_text(self) -> None:
        out = self.latex(self.write(printing("#$%&_{}", "\\^~", "[1]  --", "é中")), "--as", "lox")
        for cell in (r"\#\$\%\&\_\{\}", r"\textbackslash{}\textasciicircum{}\textasciitilde{}",
                     r"\mbox{}[1] ~-\/-", r"é\paraloxchar{4E2D}{中}"):
            self.assertIn(r"& \texttt{" + cell + r"} \\", out)

    def assert_compiles(self, source: str, name: str = "report.tex") -> None:
        self.write(source, name)
        run = subprocess.run(["pdflatex", "-no-shell-escape", "-interaction=nonstopmode", "-halt-on-error",
                              "-draftmode", name], cwd=self.folder, capture_output=True, timeout=PATIENCE)
        log = (self.folder / Path(name).with_suffix(".log")).read_text(errors="replace")
        self.assertEqual(run.returncode, 0, log[-2000:])
        self.assertEqual(re.findall("(?:Overfull|Missing character).*\n.*", log), [])

    @unittest.skipUnless(shutil.which("pdflatex"), "It needs pdflatex.")
    def test_it_compiles_alone_and_inside_a_paper(self) -> None:
        source = printing(SPECIALS, FOREIGN, "*", "a\n\nb", "e" + "\u0301" * 900, "\uffff\x1b") + LONG + SAME
        program = self.write(source + "for (var i = 0; i < 120; i += 1) print i;", "a_#%.lox")
        labelled = "--as", "python", "--label", SPECIALS, "--as", "lox", "--label", FOREIGN
        self.assert_compiles(self.latex(program, *labelled, "--show-code", "--cost"))
        self.assert_compiles(r"\documentclass{article}\usepackage{graphicx}\begin{document}"
                             r"\input{report}\input{report}\typeout{The paper goes on}\end{document}",
                             "paper.tex")
        self.assertIn("The paper goes on", (self.folder / "paper.log").read_text(errors="replace"))

    @unittest.skipUnless(shutil.which("pdflatex"), "It needs pdflatex.")
    def test_wide_tables_compile(self) -> None:
        programs = self.write(SAME, "a.lox"), self.write("print 1;", "b.lox")
        self.assert_compiles(self.latex(*programs, "--vary=equality", "--vary=mro", "--vary=private"))
        self.assert_compiles(self.paralox("variants", "--table", "--format", "latex").out)
