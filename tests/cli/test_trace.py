"""`paralox trace` as a process."""

import json
import signal
import unicodedata
from typing import Any

from harness import ESCAPE, CommandTest, Terminal

BELLS = """\
class Bell { ring() { return this.pitch; } }
var low = Bell(); low.pitch = 220;
var high = Bell(); high.pitch = 880;
high.ring = low.ring;
print high.ring();
"""
CLASH = """\
class Rock {} class Ice < Rock {}
fun hit(a: Ice, b: Rock) { return 1; }
fun hit(a: Rock, b: Ice) { return 2; }
fun hit(a: Number, b) { return 3; }
print hit(Ice(), Ice());
"""
AWKWARD = "'<script>|\\N &amp; \x1b[2J \u009b \u202e \u2028 漢字"


def cells(line: str) -> int:
    return sum(2 if unicodedata.east_asian_width(character) == "W" else 1 for character in line)


class TraceTest(CommandTest):
    def records(self, source: str, *options: str, given: str = "") -> list[dict[str, Any]]:
        out = self.paralox("trace", self.write(source), "--format", "json", *options, given=given).out
        return [json.loads(line) for line in out.splitlines()]

    def test_a_search_says_when_the_method_that_it_found_has_another_use(self) -> None:
        program = self.write("class Price { +(o) {} get net() {} }\n"
                             "class Sale < Price { right +(o) {} set net(v) {} }\n"
                             "Sale() + Price(); Sale().net;")
        out = self.paralox("trace", program).out
        self.assertIn("Sale (has the method right +), then Price (has the method)\n", out)
        self.assertIn("Sale (has the method set net), then Price (has the method get net)\n", out)

    def test_a_search_that_only_explains_never_finds_an_ambiguity(self) -> None:
        for variant, source in [
            ("prototypes,mro=unordered",
             "var o = object(object { x: 1 }, object { x: 2 }) {}; o.x = 3; print o.x;"),
            ("multimethods,overload=two-step,mro=unordered",
             "class L { var m; } class R { var m; } class A { m() { return 3; } }\n"
             "class B < A, L, R {} print B().m();"),
        ]:
            with self.subTest(variant):
                result = self.paralox("trace", self.write(source), "--as", variant)
                self.assertEqual((result.status, result.err), (0, ""))
                self.assertIn("» 3\n", result.out)

    def test_a_look_up_shows_its_search_its_this_and_its_rule(self) -> None:
        result = self.paralox("trace", self.write(BELLS), "--line", "4-5", "--name", "ring")
        self.assertEqual(
            result,
            (
                0,
                """\
4 │ high.ring = low.ring;
  │   read Bell#1.ring → gave <fn ring of Bell#1>
  │     searched Bell#1 (no field), then Bell (has the method)
  │     rule     this=bound: reading a method binds it to its receiver
  │   write Bell#2.ring → stored <fn ring of Bell#1> in Bell#2
  │     searched Bell#2 (no field)
5 │ print high.ring();
  │   call Bell#2.ring() → ran ring (line 1) with this = Bell#1
  │     searched Bell#2 (has the field)
  │     rule     calls=field-first: a dotted call tries a field before a method
  │     rule     this=bound: the method was bound when it was read, and keeps that receiver
5 » 220
""",
                "",
            ),
        )

    def test_a_rule_has_its_value_in_this_variant(self) -> None:
        for spec, value, this in [("classes", "bound", "Bell#1"), ("lua", "explicit", "Bell#2")]:
            read, _, send, *_ = self.records(BELLS, "--as", spec, "--line", "4-5")
            self.assertIn(("this", value), [(each["rule"], each["value"]) for each in read["reasons"]])
            self.assertEqual(send["callee"], {"name": "ring", "line": 1, "this": this})

    def test_a_generic_call_weighs_each_method(self) -> None:
        for spec, chosen in [("clos", [True, False, False]), ("magpie", [False, False, False])]:
            call = self.records(CLASH, "--as", spec, "--name", "hit")[0]
            self.assertEqual([each["applicable"] for each in call["candidates"]], [True, True, False])
            self.assertEqual([each["chosen"] for each in call["candidates"]], chosen)
            self.assertEqual(call["reasons"][0]["rule"], "ambiguity")

    def test_a_construction_says_what_it_looks_for(self) -> None:
        call = self.records("class A { init() {} } A();")[1]
        self.assertEqual(call["searches"], [{"holder": "A", "sought": "method init", "found": True}])

    def test_variables_show_on_request(self) -> None:
        source = "var x = 1;\nfun show() { print x; }\nfun test() { var x = 2; show(); }\ntest();"
        self.assertEqual([each["kind"] for each in self.records(source, "--name", "x")], ["output", "end"])
        for spec, line in [("scope=early", 1), ("scope=dynamic", 3)]:
            read = self.records(source, "--as", spec, "--variables", "--name", "x", "--line", "2")[0]
            self.assertEqual((read["kind"], read["declaredAt"]), ("variable", line))

    def test_output_stands_where_it_happened(self) -> None:
        records = self.records(
            'fun f() { print readLine(); }\nf();\nprint_error("b");\nexit(3);', given="a\n"
        )
        self.assertEqual(
            [(each["stream"], each["text"]) for each in records if each["kind"] == "output"],
            [("stdout", "a"), ("stderr", "b")],
        )
        self.assertEqual(
            [(each["kind"], each.get("depth")) for each in records[:3]],
            [("call", 0), ("call", 1), ("output", None)],
        )
        self.assertEqual(records[-1], {"kind": "end", "variant": "classes", "status": 3})

    def test_errors_and_status_are_those_of_run(self) -> None:
        for source in ["class A {}\nA().missing;", "print nowhere;", "print 1 + nil;", "print ;"]:
            traced, plain = (self.paralox(command, self.write(source)) for command in ["trace", "run"])
            self.assertEqual((traced.status, traced.err), (plain.status, plain.err))
            self.assertEqual(self.records(source)[-1]["status"], plain.status)
            self.assertEqual(traced.out.count("failed: "), 0 if plain.status == 65 else 1)

    def test_it_is_written_as_the_program_runs(self) -> None:
        process = self.start("trace", self.write("class A {}\nreadLine();"))
        assert process.stdout is not None
        self.assertIn(b"class A", process.stdout.readline())
        self.assertIsNone(process.poll())

    def test_a_closed_pipe_ends_it(self) -> None:
        process = self.start(
            "trace", self.write("while (true) str(1);"), "--max-steps", "0", "--max-output", "9G"
        )
        assert process.stdout is not None
        process.stdout.close()
        self.assertEqual(process.wait(), -signal.SIGPIPE)

    def test_endless_programs_are_cut_off(self) -> None:
        for source, option in [
            ("for (;;) {}", "--max-steps"),
            ("var n = 0; for (;;) n = n + 1;", "--max-steps"),
            ("for (;;) print 1;", "--max-output"),
            ("for (;;) str(1);", "--max-output"),
            ("fun f() { f(); } f();", "--max-output"),
        ]:
            result = self.paralox("trace", self.write(source))
            self.assertEqual(result.status, 70)
            self.assertIn(option, result.err)
            self.assertLessEqual(len(result.out.encode()), 1 << 20)

    def test_hidden_events_count_as_steps(self) -> None:
        end = self.records("var n = 0;" + "n = n + 1;" * 50, "--max-steps", "20")[-1]
        self.assertEqual(end["stopped"], "Out of steps: the limit is 20. Raise it with --max-steps.")

    def test_long_searches_count_as_steps(self) -> None:
        source = "var o = object { x: 1 }; for (var i = 0; i < 200; i = i + 1) { o = object(o) {}; o.x; }"
        for program, status in [(source, 70), (source.replace("o.x;", "o;"), 0)]:
            end = self.records(program, "--as", "prototypes", "--name", "y", "--max-steps", "20000")[-1]
            self.assertEqual(end["status"], status)

    def test_awkward_text_stays_text_and_fits_the_screen(self) -> None:
        source = f'var o = object {{}};\no.text = "{AWKWARD}";\nprint o.text + "{"漢" * 500}\nsecond";'
        out = self.paralox("trace", self.write(source), variables={"COLUMNS": "50"}).out
        self.assertTrue(out.replace("\n", "").isprintable(), out)
        self.assertIn("\\x1b[2J", out)
        self.assertLessEqual(max(map(cells, out.splitlines())), 50)
        self.assertTrue(out.endswith("3 » second\n"))
        self.assertEqual(self.records(source)[-2]["text"], AWKWARD + "漢" * 500 + "\nsecond")

    def test_colour_only_repeats_the_text(self) -> None:
        program = self.write(BELLS)
        coloured = Terminal(self, "trace", program, columns=80).read_all()
        self.assertIn("\x1b[", coloured)
        self.assertEqual(
            ESCAPE.sub("", coloured), self.paralox("trace", program, variables={"COLUMNS": "80"}).out
        )

    def test_untidy_files_give_the_same_trace(self) -> None:
        untidy = self.write("\ufeff" + BELLS.replace("\n", "\r\n").rstrip(), "é.lox")
        self.assertEqual(self.paralox("trace", untidy), self.paralox("trace", self.write(BELLS)))

    def test_bad_lines_are_refused(self) -> None:
        for lines in ["0", "x", "3-", "4-2", "1,2", "6", "-3"]:
            self.assert_refused(
                self.paralox("trace", self.write(BELLS), f"--line={lines}"), 64, "--line", lines
            )
