"""A hook's function must do just what the same code does in a program, however it is specialized."""

import os
import random

from harness import CommandTest

SEEDS = range(int(os.environ.get("FIRST_SEED", 0)), int(os.environ.get("END_SEED", 6)))
CASES = 40
MODES = [["--native=off"], ["--cache=off"], ["--native=eager", "--gc-stress"]]
HELPERS = """
fun sum(xs) { var total = 0; for (var x in xs) total += x; return total; }
fun twice(f, x) { return f(f(x)); }
fun grown(xs, x) { push(xs, x); return xs; }
fun down(n, xs) { if (n <= 0) return len(xs); return down(n - 1, grown(clone(xs), n)); }
var kept = [];
fun keep(x) { push(kept, x); return x; }
"""
PROGRAM = """
class Subject {
  init() { this.v = 3; }
  m(x) { this.v = (this.v + x) % 7; print this.v; return this.v; }
}
fun show(body) { var fault = attempt(fun () { print body(); }); if (fault) print fault; }
var o = Subject();
"""


class Writer:
    """Writes the body of a function, from numbers, lists of numbers and functions of a number."""

    def __init__(self, seed: int) -> None:
        self.random = random.Random(seed)
        self.names: dict[str, list[str]] = {}
        self.count = 0

    def fresh(self) -> str:
        self.count += 1
        return f"x{self.count}"

    def name(self, kind: str) -> str:
        return self.random.choice(self.names[kind])

    def fill(self, forms: list[str], depth: int) -> str:
        """Picks a form, and writes something of its kind for each capital letter after a dollar."""
        first, *rest = self.random.choice(forms).split("$")
        writers = {"N": self.number, "L": self.items, "F": self.function, "C": self.test, "B": self.block,
                   "n": lambda _: self.name("number"), "l": lambda _: self.name("list"),
                   "f": lambda _: self.name("function"), "k": lambda _: str(self.random.randrange(3))}
        return first + "".join(writers[part[0]](depth - 1) + part[1:] for part in rest)

    def number(self, depth: int) -> str:
        plain = ["$n", "$n", "$k", "arguments[1]", "field"]
        return self.fill(plain if depth <= 0 else plain + [
            "($N + $N)", "($N - $N)", "len($L)", "$l[$k]", "$l[$N % 2]", "sum($L)", "$f($N)", "twice($F, $N)",
            "apply(method, [arguments[0], $N])", "($C and $N or $N)", "down($k, $L)", "table[$k]",
            "($n = $N)", "arguments[0].v", "len(arguments)"], depth)

    def items(self, depth: int) -> str:
        return self.fill(["$l", "[$n, $k, 5]"] if depth <= 0 else [
            "$l", "[$N, $N, $N]", "clone($L)", "slice($L, 0, $k)", "grown($L, $N)", "keep($L)",
            "($C and $L or $L)", "map($L, $F)", "slice(arguments, 1, len(arguments))"], depth)

    def function(self, depth: int) -> str:
        if depth <= 0 or self.random.random() < 0.3:
            return self.name("function")
        parameter = self.fresh()
        # No function is ever assigned, so none can call itself.
        return f"fun ({parameter}) {self.block(depth - 1, parameter, 'return $N;')}"

    def test(self, depth: int) -> str:
        return self.fill(["($N < $N)", "($N == $N)", "!($N >= $k)", "($l == $l)"], depth)

    def statement(self, depth: int) -> str:
        choice = self.random.random()
        name = self.fresh()
        if choice < 0.3:
            kind, form = self.random.choice([("number", "$N"), ("list", "$L"), ("function", "$F")])
            value = self.fill([form], 3)
            self.names[kind].append(name)
            return f"var {name} = {value};"
        if choice < 0.5 and depth > 0:
            head = self.fill([f"for (var {name} in slice($L, 0, 2))", f"for (var {name} in [$N, $N])"], 2)
            if self.random.random() < 0.5:
                turn = self.fresh()
                limit = self.fill(["$k", "arguments[1] % 3"], 0)
                head = f"for (var {turn} = 0; {turn} < {limit}; {turn} += 1) for (var {name} in [{turn}])"
            ending = self.random.choice(["", "if ($C) break;", "if ($C) continue; print $N;"])
            return head + self.block(depth - 1, name, ending)
        simple = ["$n = $N;", "$l = $L;", "push($l, $N);", "$l[$k] = $N;", "print $N;", "print $L;",
                  "insert($l, 0, $N);", "if (len($l) > 3) pop($l);", "if ($C) return $N;", "$l.push($N);",
                  "arguments[1] = $N;"]
        return self.fill(simple + (["if ($C) $B", "if ($C) $B else $B"] * 2 if depth > 0 else []), depth + 1)

    def block(self, depth: int, number: str = "", ending: str = "") -> str:
        outer = self.names
        self.names = {kind: list(names) for kind, names in outer.items()}
        self.names["number"] += [number] if number else []
        lines = [self.statement(depth) for _ in range(self.random.randint(1, 3))] + [self.fill([ending], 2)]
        self.names = outer
        return "{ " + " ".join(lines) + " }"

    def maker(self, index: int) -> str:
        """What a hook would run: it sets up what the function captures, and returns that."""
        self.names = {"number": ["count"], "list": ["list"], "function": ["step"]}
        return f"""fun make{index}(method, field) {{
          var count = 2; var list = [1, 2, 3]; var table = Map(); table[0] = 4; table[1] = 5; table[2] = 6;
          var step = fun (n) {{ return n + 1; }};
          return fun (arguments) {self.block(2, ending="return [$N, $L];")};
        }}\n"""


class Specializer(CommandTest):
    def test_generated_functions(self) -> None:
        for seed in SEEDS:
            writer = Writer(seed)
            makers = HELPERS + "".join(writer.maker(i) for i in range(CASES))
            answers = "".join(f'if (ask.name == "f{i}") return make{i}(ask.find("m"), ask.find("v"));\n'
                              for i in range(CASES))
            self.write(f'base("classes");{makers}fun missing(ask) {{ {answers} }}', "m.lox")

            def calls(call: str) -> str:
                return "".join(f"for (var n in [0, 1, 5]) show(fun () {{ return {call.format(i)}; }});\n"
                               for i in range(CASES))

            written_out = ("fun apply(method, arguments) { return arguments[0].m(arguments[1]); }" + makers
                           + PROGRAM + calls("make{}(nil, o.v)([o, n])"))
            expected = self.paralox(self.write(written_out, "plain.lox"))
            self.assertEqual((expected.status, expected.err), (0, ""))
            for mode in MODES:
                with self.subTest(seed=seed, mode=mode):
                    program = self.write(PROGRAM + calls("o.f{}(n)"))
                    self.assertEqual(self.paralox(program, "--as", "./m.lox", *mode), expected)
