"""Traces and blame go by what a thing is, and not by how it reads."""

import json
from typing import Any

from harness import CommandTest

OVERLOADS = """\
fun size(x: Any) { return 0; } fun size(x: List) { return 1; }
fun measure(x: Any) { return size(x); }
print measure([]);
"""
ACCESSORS = """\
base("classes");
fun lookup(ask) {
  if (ask.kind != "read") return nil;
  var getter = ask.find("get_" + ask.name);
  if (getter != nil) return fun (given) { return 1 * apply(getter, given); };
}
"""
DIAL = """\
class Dial { init() { this.level = 3; } get_level() { return 7; } get_broken() { return nil.x; } }
"""
# The two rules make a different number of objects first, which leads to nothing. Then 'this' decides.
SPARES = """\
class Cup { name() { return this.label; } }
fun cup(label) { var made = Cup(); made.label = label; return made; }
var count; for (var i = 0; i < 1; i = i + 1) count = fun () { return i; };
for (var n = 0; n <= count(); n = n + 1) cup("spare");
var red = cup("red");
var blue = cup("blue");
blue.name = red.name;
print [red, blue][1].name();
"""


class IdentityTest(CommandTest):
    def partings(self, source: str, first: str, second: str) -> list[tuple[int, list[str]]]:
        options = ("--as", first, "--as", second, "--format", "json")
        out = self.paralox("compare", self.write(source), *options).out
        blame = json.loads(out)["programs"][0]["blame"][0]
        return [(parting["line"], parting["sentences"]) for parting in blame["partings"]]

    def records(self, source: str, *options: str) -> list[dict[str, Any]]:
        out = self.paralox("trace", self.write(source), "--format", "json", *options).out
        return [json.loads(line) for line in out.splitlines()]

    def said(self, source: str, kinds: set[str], *options: str) -> list[str]:
        records = self.records(source, *options)
        return [f"{each['operation']}: {each['outcome']}" for each in records if each["kind"] in kinds]


class Declarations(IdentityTest):
    def test_methods_on_one_line(self) -> None:
        [(line, sentences)] = self.partings(OVERLOADS, "java", "multimethods")
        self.assertEqual(line, 2)
        self.assertIn("ran size (line 1, column 5)", sentences[0])
        self.assertIn("ran size (line 1, column 36)", sentences[1])
        call = self.records(OVERLOADS, "--as", "multimethods", "--name", "size")[0]
        self.assertEqual((call["callee"], call["calleeColumn"]), ({"name": "size", "line": 1}, 36))

    def test_methods_of_one_name_that_are_read_before_they_are_called(self) -> None:
        source = ("class A { m() { return 1; } }\nclass B < A {}\nclass C < A { m() { return 2; } }\n"
                  "class D < B, C {}\nvar m = D().m;\nprint m();")
        read, call = self.partings(source, "mro=c3", "mro=depth-first")
        self.assertEqual((read[0], call[0]), (5, 6))
        self.assertIn("gave <fn m of D#1> (line 3)", read[1][0])
        self.assertIn("gave <fn m of D#1> (line 1)", read[1][1])

    def test_variables_on_one_line(self) -> None:
        source = "var a = 1; fun f() { return a; } fun g() { var a = 2; return f(); }\nprint g();"
        [(_, sentences)] = self.partings(source, "scope=early", "scope=dynamic")
        self.assertIn("gave 1 from the a declared on line 1, column 5", sentences[0])
        self.assertIn("gave 2 from the a declared on line 1, column 48", sentences[1])


class Objects(IdentityTest):
    def test_two_closures_of_one_function(self) -> None:
        source = ("fun mk(n) { return fun () { return n; }; }\nvar f = mk(1);\nfun pick() { return f; }\n"
                  "fun t() { var f = mk(2); return pick(); }\nvar g = t();\nprint g == f;")
        self.assertEqual(self.partings(source, "classes", "scope=dynamic")[0][0], 3)

    def test_earlier_objects_do_not_set_later_ones_apart(self) -> None:
        read, call = self.partings(SPARES, "classes,loopvar=shared", "classes,loopvar=fresh,this=callsite")
        self.assertEqual((read[0], call[0]), (7, 8))
        self.assertIn("“read Cup#3.name”", read[1][0])
        self.assertIn("“read Cup#2.name”", read[1][1])

    def test_classes_of_one_name_are_both_searched(self) -> None:
        source = "class A { m() {} }\nvar First = A;\n{ class A < First {} A().m(); }"
        [send] = [record for record in self.records(source) if record["kind"] == "send"]
        self.assertEqual([(each["holder"], each["found"]) for each in send["searches"]],
                         [("A#1", False), ("A", False), ("A", True)])


class FunctionsOfAModel(IdentityTest):
    def setUp(self) -> None:
        super().setUp()
        self.write(ACCESSORS, "m.lox")

    def test_a_read_gives_what_the_function_returns(self) -> None:
        self.assertEqual(self.said(DIAL + "print Dial().level;", {"read", "return"}, "--as", "./m.lox"),
                         ["read Dial#1.level: ran the model's function (./m.lox:5)",
                          "finish reading Dial#1.level: gave 7"])

    def test_a_function_that_only_passes_the_call_on_is_not_shown(self) -> None:
        self.write(ACCESSORS.replace("1 * ", ""), "m.lox")
        self.assertEqual(self.said(DIAL + "print Dial().level;", {"read"}, "--as", "./m.lox"),
                         ["read Dial#1.level: ran get_level (line 1) with this = Dial#1"])

    def test_a_read_that_fails_gives_nothing(self) -> None:
        source = DIAL + "attempt(fun () { Dial().broken; });\nfun next() { return 1; } next();"
        self.assertEqual(self.said(source, {"return"}, "--as", "./m.lox"), [])

    def test_blame_has_the_result(self) -> None:
        [(line, sentences)] = self.partings(DIAL + "print Dial().level;", "classes", "./m.lox")
        self.assertEqual((line, sentences[0]), (2, "“read Dial#1.level” gave 3."))
        self.assertIn("ran the model's function (./m.lox:5), which gave 7", sentences[1])

    def test_a_write_names_its_value(self) -> None:
        self.write('base("classes");\nfun write(ask) { return fun (given) {}; }', "m.lox")
        self.assertEqual(self.said("object {}.level = 4;", {"write"}, "--as", "./m.lox"),
                         ["write object#1.level: passed 4 to the model's function (./m.lox:2)"])

    def test_a_wrapper_is_blamed_only_if_nothing_else_differs(self) -> None:
        source = ("class A { f() { return 1; } g() { return 2; } }\nvar a = A();\n"
                  "a.g = fun () { return 3; };\nvar x = a.f() + a.g();\nprint x;")
        for more, spec, blamed in ((0, "./m.lox,calls=method-first", "g"), (10, "./m.lox", "f")):
            self.write('base("classes"); fun lookup(ask) { var m = ask.find("f"); if (ask.name == "f")'
                       f" return fun (given) {{ return apply(m, given) + {more}; }}; }}", "m.lox")
            self.assertIn(f"call A#1.{blamed}()", self.partings(source, "classes", spec)[-1][1][0])

    def test_a_store_is_traced_to_the_write_that_a_function_answered(self) -> None:
        self.write('base("classes"); fun write(ask) { var m = ask.find("set_" + ask.name);'
                   " if (m != nil) return fun (given) { return apply(m, given); }; }", "m.lox")
        source = "class A { set_w(x) { this.k = x; } }\nvar a = A(); a.k = 0;\na.w = 5;\nprint a.k;"
        self.assertEqual(self.partings(source, "classes", "./m.lox")[0][0], 3)

    def test_an_error_is_not_known_by_its_text(self) -> None:
        self.write('base("classes"); var n = 0; fun bump() { n = n + 1; }\n'
                   'fun lookup(ask) { error("Undefined variable \'n\'."); }', "m.lox")
        error = self.paralox(self.write("nil.x;"), "--as", "./m.lox").err
        self.assertTrue(error.startswith("Undefined variable 'n'."), error)


class Details(IdentityTest):
    SOURCE = ("class Pot { init() {} lid() { return 1; } }\nfun keep(n) { return fun () { return n; }; }\n"
              "keep(Pot().lid())();\nattempt(fun () { nil.x; });")

    def test_they_show_only_on_request(self) -> None:
        self.assertEqual(self.said(self.SOURCE, {"return", "closure", "method"}), [])

    def test_those_not_shown_do_not_use_up_the_steps(self) -> None:
        methods = " ".join(f"m{number}() {{}}" for number in range(20))
        source = f"for (var i = 0; i < 1000; i = i + 1) object {{ {methods} }};\nprint 1;"
        self.assertEqual(self.records(source, "--line", "2", "--max-steps", "20000")[-1]["status"], 0)

    def test_returns(self) -> None:
        self.assertEqual(self.said(self.SOURCE, {"return"}, "--returns"), [
            "return from init: gave Pot#1",
            "return from lid: gave 1",
            "return from keep: gave <fn at line 2>",
            "return from an anonymous function: gave 1",
            'return from the built-in attempt: gave "Only instances have properties."',
        ])

    def test_a_return_stands_where_its_call_does(self) -> None:
        call, back = self.records(self.SOURCE, "--returns", "--name", "lid")[:2]
        for key in "line", "column", "depth", "name":
            self.assertEqual(back[key], call[key])
        self.assertEqual((back["returnsTo"], back["value"]), ("send", "1"))

    def test_closures_and_methods(self) -> None:
        self.assertEqual(self.said(self.SOURCE, {"closure", "method"}, "--functions", "--line", "1-2")[2:], [
            "evaluate lid(this): made <fn lid>",
            "add method lid(this): added it to Pot",
            "evaluate keep(n): made <fn keep>",
            "evaluate fun (): made <fn at line 2>, which captures n",
        ])
        self.assertEqual(self.said(OVERLOADS, {"method"}, "--functions", "--as", "multimethods")[1],
                         "add method size(x: List): added it to the generic function size")

    def test_the_collector_changes_no_identity(self) -> None:
        options = ("--returns", "--functions", "--variables", "--as", "multimethods")
        self.assertEqual(self.records(SPARES, *options, "--gc-stress"), self.records(SPARES, *options))
