"""`paralox graph` as a process. Its pictures are read back from the SVG that Graphviz makes."""

import os
from xml.etree import ElementTree

from harness import CommandTest

SVG = "{http://www.w3.org/2000/svg}"
PATH = {"PATH": os.environ["PATH"]}
BELLS = """\
class Bell { ring() { return this.pitch; } }
class Gong < Bell {}
var gong = Gong();
var strike = gong.ring;
"""


def texts(element: ElementTree.Element) -> list[str]:
    return [(text.text or "").replace("\xa0", " ") for text in element.iter(SVG + "text")]


class Picture:
    def __init__(self, svg: str) -> None:
        self.root = ElementTree.fromstring(svg)
        self.captions = [texts(panel) for panel in self.groups("cluster")]
        self.boxes = [texts(box) for box in self.groups("node")]
        hollow = [
            arrow for arrow in self.groups("edge") if arrow.find(SVG + "polygon[@fill='none']") is not None
        ]
        self.parent_links = sorted(
            ("dashed" if arrow.find(SVG + "path[@stroke-dasharray]") is not None else "solid", *texts(arrow))
            for arrow in hollow
        )

    def groups(self, kind: str) -> list[ElementTree.Element]:
        return [group for group in self.root.iter(SVG + "g") if group.get("class") == kind]


class GraphTest(CommandTest):
    def draw(self, source: str, *options: str, given: str = "", warning: str = "") -> Picture:
        result = self.paralox(
            "graph", self.write(source), "--format", "svg", *options, given=given, variables=PATH
        )
        self.assertEqual((result.status, bool(result.err)), (0, bool(warning)), result.err)
        self.assertIn(warning, result.err)
        return Picture(result.out)

    def test_classes_have_instances_and_bound_methods(self) -> None:
        picture = self.draw(BELLS)
        self.assertEqual(picture.parent_links, [("dashed",), ("solid",)])
        self.assertIn(["class", "Gong"], picture.boxes)
        self.assertIn("bound method", [box[0] for box in picture.boxes])
        self.assertNotIn("clock", texts(picture.root))

    def test_prototypes_have_only_objects(self) -> None:
        picture = self.draw(BELLS, "--as", "prototypes")
        self.assertEqual(picture.parent_links, [("solid",), ("solid",)])
        self.assertIn(["object", "Gong"], picture.boxes)

    def test_several_parents_are_numbered(self) -> None:
        self.assertEqual(
            self.draw("class A {} class B {} class C < A, B {}").parent_links,
            [("solid", "1"), ("solid", "2")],
        )

    def test_many_children_name_their_parent_instead_of_pointing(self) -> None:
        picture = self.draw("class A {} var all = [A(), A(), A(), A(), A(), A(), A()];")
        self.assertEqual(picture.parent_links, [])
        self.assertIn(["object", "A#7", "parent", "A"], picture.boxes)

    def test_a_call_shows_what_it_captured(self) -> None:
        source = "fun make(n) { return fun () {\n  return n;\n}; }\nmake(5)();"
        self.assertIn(["call, at line 2", "fun()", "n", "5"], self.draw(source, "--at", "2").boxes)

    def test_a_generic_lists_its_methods(self) -> None:
        picture = self.draw("fun f(a: Number) {}\nfun f(a: String, b) {}", "--as", "multimethods")
        self.assertEqual(
            picture.boxes, [["generic function", "f", "f(a: Number)", "line 1", "f(a: String, b)", "line 2"]]
        )

    def test_closures_share_a_variable_or_each_have_one(self) -> None:
        source = "var fs = [];\nfor (var i = 0; i < 2; i = i + 1) push(fs, fun () { return i; });"
        self.assertIn(["shared variable", "i", "value", "2"], self.draw(source).boxes)
        fresh = self.draw(source, "--as", "loopvar=fresh").boxes
        self.assertEqual([box[2:] for box in fresh if box[0] == "closure, line 2"], [["i", "0"], ["i", "1"]])

    def test_it_stops_before_a_line_at_the_given_visit(self) -> None:
        source = "fun f(n) {\n  return n;\n}\nf(10);\nf(20);"
        for visit, value in [("1", "10"), ("2", "20")]:
            self.assertIn(
                ["call, at line 2", "f()", "n", value], self.draw(source, "--at", "2", "--visit", visit).boxes
            )
        self.draw(source, "--at", "2", "--visit", "3", warning="Line 2 had only 2 visits.")
        self.draw(source, "--at", "3", warning="No statement that starts on line 3 ran.")

    def test_variants_stand_side_by_side_in_order_and_share_the_input(self) -> None:
        specs = ["prototypes", "multimethods", "lox"]
        picture = self.draw(
            BELLS + "var word = readLine();", *(f"--as={spec}" for spec in specs), given="one\ntwo\n"
        )
        titles = [next(panel.iter(SVG + "text")) for panel in picture.groups("cluster")]
        self.assertEqual(
            [title.text for title in sorted(titles, key=lambda title: float(title.attrib["x"]))], specs
        )
        heights = [float(title.attrib["y"]) for title in titles]
        self.assertLess(max(heights) - min(heights), 5)
        self.assertEqual(texts(picture.root).count('"one"'), 3)

    def test_a_failed_run_shows_where_it_failed(self) -> None:
        picture = self.draw(
            "fun f(n) {\n  return n.size;\n}\nf(7);", warning="Only instances have properties."
        )
        self.assertEqual(
            picture.captions, [["classes", "failed on line 2", "Only instances have properties."]]
        )
        self.assertIn(["call, at line 2", "f()", "n", "7"], picture.boxes)

    def test_compile_errors_cost_only_their_own_panel(self) -> None:
        source = "var x = 1;\nfun f() { return later; }"
        picture = self.draw(source, "--as", "scope=early", "--as", "classes", warning="'later'")
        self.assertEqual([caption[1] for caption in picture.captions], ["does not compile", "at the end"])
        self.assert_refused(self.paralox("graph", self.write(source), "--as", "scope=early"), 65, "'later'")

    def test_endless_programs_are_cut_off(self) -> None:
        self.draw("var chain; for (;;) chain = object { next: chain };", warning="--max-steps")
        self.draw('for (;;) print "a line that is long enough";', warning="--max-output")
        self.draw("fun f(n) { f(n + 1); } f(0);", warning="classes, ")

    def test_an_object_is_named_after_a_near_ancestor_only(self) -> None:
        source = "class A {} var o = A(); var near = o(); for (var i = 0; i < 100; i = i + 1) o = o();"
        boxes = self.draw(source, "--as", "prototypes", "--max-nodes", "4").boxes
        self.assertEqual(sorted(box[1] for box in boxes[1:]), ["A", "A#2", "object#102"])

    def test_large_heaps_are_cut_with_a_note(self) -> None:
        source = "var all = [];\nfor (var i = 0; i < 500; i = i + 1) push(all, [i]);"
        picture = self.draw(source, "--max-nodes", "4", "--max-rows", "3")
        self.assertEqual(len(picture.boxes), 4)
        self.assertIn("… 497 more", texts(picture.root))
        self.assertIn("--max-nodes", picture.captions[0][-1])

    def test_awkward_text_stays_text(self) -> None:
        cases = {
            text: text
            for text in ["<script>|{a}", "\\N \\G \\\\ \\l\\", "&amp; &#65; ]]> -->", "]", "漢字", " "]
        }
        cases |= {
            "\x1b[2J\x01\n\u202e": "\\x1b[2J\\x01\\n\\u{202e}",
            "\uffff": "\ufffd",
            "x" * 20000: "x" * 30,
        }
        for text, shown in cases.items():
            picture = self.draw(
                f'var s = "{text}"; var m = Map(); m[s] = s; print s; error(s);', warning="failed"
            )
            self.assertEqual(sum('"' + shown in each for each in texts(picture.root)), 3, repr(shown))
            self.assertLess(max(map(len, texts(picture.root))), 70)
        self.assertEqual(self.draw('print "";').boxes, [["nothing to show"]])

    def test_dot_needs_no_graphviz_and_is_the_same_each_time(self) -> None:
        runs = [
            self.paralox("graph", self.write(BELLS), *more, variables={"PATH": str(self.folder)})
            for more in [[], ["--gc-stress"], ["--format", "svg"]]
        ]
        self.assertTrue(runs[0].out.startswith("digraph"))
        self.assertEqual(runs[0], runs[1])
        self.assert_refused(runs[2], 69, "Graphviz", "--format dot")

    def test_a_failure_of_graphviz_is_reported(self) -> None:
        (self.folder / self.write("#!/bin/sh\nexit 1\n", "dot")).chmod(0o755)
        result = self.paralox(
            "graph", self.write(BELLS), "-o", "out.svg", variables={"PATH": str(self.folder)}
        )
        self.assert_refused(result, 69, "'dot' failed")
        self.assertFalse((self.folder / "out.svg").exists())

    def test_the_ending_of_the_file_picks_the_format(self) -> None:
        for name, start in [("a; é.svg", "<?xml"), ("a.dot", "digraph")]:
            self.assertEqual(
                self.paralox("graph", self.write(BELLS), "-o", name, variables=PATH), (0, "", "")
            )
            self.assertTrue((self.folder / name).read_text(encoding="utf-8").startswith(start))
        self.assert_refused(self.paralox("graph", self.write(BELLS), "-o", "no/a.dot"), 74, "no/a.dot")

    def test_bad_options_are_refused(self) -> None:
        for options in [
            "--at 0",
            "--at 5",
            "--visit 2",
            "--max-nodes 0",
            "--output program.lox",
            "--format png",
            "--format dot -o a.svg",
        ]:
            self.assert_refused(
                self.paralox("graph", self.write(BELLS), *options.split()), 64, options.split()[0]
            )
