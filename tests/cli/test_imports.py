"""Programs of several files, in every command."""

import json
import os

from harness import CommandTest, Result, Terminal

SHAPES = """\
// A library.
class Square {
  init(side) { this.side = side; }
  area() { return this.side * this.side; }
}
print "shapes";
"""
MAIN = 'import "lib/shapes.lox";\nprint Square(3).area();\n'
FAILING = 'import "lib/shapes.lox";\n\nSquare(nil).area();\n'
SCOPES = ("hybrid", "early", "hoisted", "late", "dynamic")


class ImportTest(CommandTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(SHAPES, "lib/shapes.lox")

    def test_a_file_runs_once_where_it_is_first_imported(self) -> None:
        self.write('import "shapes.lox"; print "more";', "lib/more.lox")
        (self.folder / "link.lox").symlink_to("lib/shapes.lox")
        program = self.write('print 1; import "../lib/more.lox"; print 2;\n'
                             'import "../link.lox"; import "./../lib/shapes.lox";', "app/main.lox")
        self.assertEqual(self.paralox(program), Result(0, "1\nshapes\nmore\n2\n", ""))

    def test_every_scope_rule_sees_the_text_as_if_it_stood_there(self) -> None:
        part = 'fun inner() { return name; } fun later() { return last(); } var name = name + "!";'
        self.write(part, "part.lox")
        for ending in ("print later();", ""):
            whole = 'var name = "top"; fun outer(name) { return name; } IMPORT fun last() { return 1; }'
            whole += ' fun call(name) { return inner(); } print call("caller");' + ending
            for scope in SCOPES:
                spec = f"classes,scope={scope}"
                joined = self.paralox(self.write(whole.replace("IMPORT", 'import "part.lox";')), "--as", spec)
                pasted = self.paralox(self.write(whole.replace("IMPORT", part)), "--as", spec)
                self.assertEqual(joined[:2], pasted[:2], spec)
                self.assertEqual(joined.status, 65 if scope == "early" else 0, spec)

    def test_files_as_people_save_them(self) -> None:
        self.write('\ufeff#!/usr/bin/env paralox\r\nprint "é";\r\nfun f() { nil(); } // last',
                   "où est/ça.lox")
        result = self.paralox(self.write('import "où est/ça.lox";\r\nf();'))
        self.assertEqual(result, Result(70, "é\n", "Can only call functions and classes.\n"
                                                   "[où est/ça.lox:3] in f()\n[line 2] in script\n"))

    def test_a_bad_import_is_reported_before_anything_runs(self) -> None:
        self.write("\nvar = 1;", "faulty.lox")
        self.write("\n\nreturn 1;", "returns.lox")
        self.write(b"\xff\xfea\0", "wide.lox")
        self.write('import "b.lox";', "a.lox")
        self.write('import "a.lox";', "b.lox")
        os.mkfifo(self.folder / "pipe")
        with open(self.folder / "huge.lox", "wb") as huge:
            huge.truncate(1 << 32)
        for path, message in {
            "none.lox": "[line 2] Error: Can't import 'none.lox': There is no such file.",
            "a": "Did you mean 'a.lox'?",
            "": "The file's name is empty.",
            "faulty.lox": "[faulty.lox:2] Error at '=': Expect variable name.",
            "returns.lox": "[returns.lox:3] Error at 'return'",
            "wide.lox": "[wide.lox:1] Error: The source is UTF-16.",
            "a.lox": "[b.lox:1] Error: Can't import 'a.lox': The imports are circular: "
                     "a.lox imports b.lox, which imports a.lox.",
            "program.lox": "circular: program.lox imports program.lox.",
            "lib": "It is a folder.",
            "pipe": "It is not an ordinary file.",
            "huge.lox": "the limit of 64 MiB",
        }.items():
            self.assert_refused(self.paralox(self.write(f'print 1;\nimport "{path}";')), 65, message)

    def test_limits(self) -> None:
        for index in range(201):
            self.write(f'import "{index + 1}.lox";' if index < 200 else "print 1;", f"{index}.lox")
        self.assertEqual(self.paralox("0.lox"), Result(0, "1\n", ""))
        self.assert_refused(self.paralox(self.write('import "0.lox";')), 65, "more than 200 deep")
        self.write("//" + "x" * 9_000_000, "long.lox")
        self.assert_refused(self.paralox(self.write('import "long.lox";'), "--max-memory", "1M"), 70,
                            "Compiling the source takes more.")

    def test_an_excerpt_is_from_the_right_file(self) -> None:
        shown = Terminal(self, self.write(FAILING)).read_until("in script")
        self.assertIn("area() { return this.side * this.side; }", shown)
        self.assertIn("[lib/shapes.lox:4] in area()", shown)
        self.write("\nvar missing = 1\nprint missing;", "slip.lox")
        self.assertIn("var missing = 1", Terminal(self, self.write('import "slip.lox";')).read_all())

    def test_the_repl_imports_once_and_again_only_after_a_failure(self) -> None:
        self.write('import "shapes.lox"; print "try"; ready;', "lib/eager.lox")
        self.write('import "shapes.lox"; print "loaded";', "lib/loaded.lox")
        entries = ['import "lib/eager.lox";', "var ready;", 'import "lib/eager.lox";',
                   'import "lib/eager.lox";', ":load lib/loaded.lox", "Square(2).area()"]
        result = self.paralox("repl", given="\n".join(entries) + "\n")
        self.assertEqual(result.out, "shapes\ntry\ntry\nloaded\n4\n")

    def test_trace_graph_and_explain_name_the_file(self) -> None:
        program = self.write(MAIN)
        self.assertIn("lib/shapes.lox:4: area() { return", self.paralox("trace", program).out)
        records = map(json.loads, self.paralox("trace", program, "--format", "json").out.splitlines())
        read = next(record for record in records if record["kind"] == "read")
        self.assertEqual((read["file"], read["line"], read["column"]), ("lib/shapes.lox", 4, 24))
        self.assertIn("lib/shapes.lox:4", self.paralox("graph", program).out)
        explained = self.paralox("explain", program).out
        self.assertIn("the global from lib/shapes.lox:2", explained)
        self.assertIn("the local from lib/shapes.lox:3", explained)
        self.assertIn('print "shapes";', self.paralox("explain", program, "--bytecode").out)

    def test_compare_shows_where_the_runs_part(self) -> None:
        self.write("class A { m() { return this; } }\nfun show() {\n  var m = A().m;\n  print m();\n}",
                   "a.lox")
        out = self.paralox("compare", self.write('import "a.lox";\nshow();'), "--as", "classes",
                           "--as", "prototypes").out
        self.assertRegex(out, r"2 .*show\(\);")
        self.assertRegex(out, r"They part on a\.lox:3:\s+var m = A\(\)\.m;")
        self.assertIn("(in lib/shapes.lox:4)", self.paralox("compare", self.write(FAILING)).out)

    def test_a_library_is_no_test_unless_it_has_expectations(self) -> None:
        program = self.write(MAIN)
        self.assertEqual(self.paralox("test", ".", "--update").status, 0)
        self.assertEqual((self.folder / "lib/shapes.lox").read_text(), SHAPES)
        self.assertEqual((self.folder / program).read_text(),
                         'import "lib/shapes.lox"; // expect: shapes\n'
                         'print Square(3).area(); // expect: 9\n')
        self.assertEqual(self.paralox("test", ".").out, "1 passed, 0 failed\n")
        self.write(SHAPES + "// expect: shapes\n", "lib/shapes.lox")
        self.assertEqual(self.paralox("test", ".").out, "2 passed, 0 failed\n")

    def test_an_answer_can_read_no_file(self) -> None:
        self.assertEqual(self.paralox("exercise", "init", "course", "--pack", "builtin").status, 0)
        self.write('import "../../../lib/shapes.lox";', "course/classes/doorbell/doorbell.lox")
        self.folder /= "course"
        result = self.paralox("exercise", "check", "classes/doorbell")
        self.assertIn("An exercise can read no files", result.out)
