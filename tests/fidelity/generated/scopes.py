"""Writes a program about variables, closures and loops. It has few names, so they often hide each other."""

from collections.abc import Callable
from dataclasses import dataclass, field

from features import Dice
from tree import Node, Program, block, traced

VARIABLES = ("a", "b", "c")
# A function calls only those that come later here, so it seldom recurses.
FUNCTIONS = ("f", "g", "h")
DEEPEST = 3
# It goes through a copy, since to change a list during a loop over it is out of scope.
LAST_CALLS = "for (var kept in slice(later, 0, len(later))) print kept();"


@dataclass
class Scope:
    """What Lox would see at one place. A language may well see something else."""

    visible: set[str] = field(default_factory=set)
    own: set[str] = field(default_factory=set)
    depth: int = 0
    function: str | None = None

    def inner(self, function: str | None = None) -> "Scope":
        return Scope(set(self.visible), set(), self.depth + 1, self.function if function is None
                     else function)

    def declare(self, name: str) -> None:
        self.visible.add(name)
        self.own.add(name)


class ScopeProgram:
    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.variables = VARIABLES[:dice.randint(1, 3)]
        self.arity = {name: dice.randint(0, 1) for name in FUNCTIONS}

    def write(self) -> Program:
        scope = Scope()
        script = self.statements(scope, self.dice.randint(5, 9))
        script += [Node(f"print {name};") for name in self.variables if name in scope.visible]
        if not self.dice.has("closures"):
            return script
        return [Node('var later = [fun () { return "first"; }];', is_needed=True), *script, Node(LAST_CALLS)]

    def statements(self, scope: Scope, count: int) -> list[Node]:
        return [node for _ in range(count) for node in self.statement(scope)]

    def statement(self, scope: Scope) -> list[Node]:
        dice = self.dice
        nests = scope.depth < DEEPEST
        writers: list[tuple[float, Callable[[Scope], list[Node]]]] = [
            (3 + 6 * (not scope.visible), self.variable),
            (3, self.printing),
            (2, self.assignment),
            (2.5 * nests, self.function),
            (2, self.call),
            (2 * nests * dice.has("blocks"), self.nested),
            (2 * nests * dice.has("loops"), self.loop),
            (2 * dice.has("closures"), self.closure),
            (1.5 * nests * dice.has("local-classes"), self.local_class),
        ]
        return dice.weighted(writers)(scope)

    def used(self, scope: Scope, pool: tuple[str, ...]) -> str:
        """One of the names, which is mostly declared above. Empty if there is none."""
        if pool and (self.dice.has("early-use", 0.2) or self.dice.has("undeclared", 0.2)):
            return self.dice.choice(pool)
        return self.dice.choice([name for name in pool if name in scope.visible] or [""])

    def new_name(self, scope: Scope, pool: tuple[str, ...]) -> str:
        free = [name for name in pool if name not in scope.own or self.dice.has("redeclaring")]
        return self.dice.choice(free or [""])

    def value(self, scope: Scope) -> str:
        return (self.dice.chance(0.3) and self.used(scope, self.variables)) or self.dice.string()

    def variable(self, scope: Scope) -> list[Node]:
        name = self.new_name(scope, self.variables)
        if not name:
            return []
        value = self.value(scope)
        if value == name and not self.dice.has("redeclaring"):
            value = self.dice.string()
        scope.declare(name)
        annotation = ": String" * self.dice.has("annotations", 0.2)
        return [Node(f"var {name}{annotation}" + f" = {value}" * self.dice.chance(0.92) + ";")]

    def printing(self, scope: Scope) -> list[Node]:
        name = self.used(scope, (*self.variables, "i") if self.dice.has("loops") else self.variables)
        return [Node(f"print {name};")] if name else []

    def assignment(self, scope: Scope) -> list[Node]:
        if "i" in scope.visible and self.dice.chance(0.15):
            return [Node("i += 1;")]
        name = self.used(scope, self.variables)
        return [Node(f"{name} = {self.value(scope)};")] if name else []

    def callable_names(self, scope: Scope) -> tuple[str, ...]:
        return FUNCTIONS[FUNCTIONS.index(scope.function) + 1:] if scope.function in FUNCTIONS else FUNCTIONS

    def call(self, scope: Scope, name: str = "") -> list[Node]:
        name = name or self.used(scope, self.callable_names(scope))
        return [Node(f"print {name}({self.value(scope) * self.arity[name]});")] if name else []

    def routine(self, head: str, name: str, scope: Scope, arity: int, tail: str = "}") -> Node:
        dice = self.dice
        inner = scope.inner(name)
        parameter = dice.choice(self.variables) * arity
        inner.declare(parameter)
        outer = self.used(scope, self.variables)
        body = [Node(f"nonlocal {outer};")] if outer and dice.has("nonlocal", 0.7) else []
        body += self.statements(inner, dice.randint(1, 4))
        # The result is a constant, so that it is right even in a body that never runs.
        return traced(f"{head}({parameter})", dice.word(name), body, dice.string(), tail)

    def function(self, scope: Scope) -> list[Node]:
        dice = self.dice
        name = self.new_name(scope, self.callable_names(scope))
        if not name:
            return []
        if dice.has("function-variables", 0.5):
            head = f"{name} = fun " if name in scope.visible and dice.chance(0.5) else f"var {name} = fun "
            node = self.routine(head, name, scope, self.arity[name], "};")
        else:
            node = self.routine(f"fun {name}", name, scope, self.arity[name])
        scope.declare(name)
        call = self.call(scope, name) if dice.chance(0.7) else []
        return [*call, node] if dice.has("early-use", 0.3) else [node, *call]

    def closure(self, scope: Scope) -> list[Node]:
        counts = self.dice.has("loops") and self.dice.has("counter-closures")
        name = self.used(scope, (*self.variables, "i", "i") if counts else self.variables)
        if scope.depth < DEEPEST and (not name or self.dice.chance(0.4)):
            return [self.routine("push(later, fun ", FUNCTIONS[0], scope, 0, "});")]
        return [Node(f"push(later, fun () {{ return str({name}); }});")] if name else []

    def nested(self, scope: Scope) -> list[Node]:
        head = self.dice.choice(["", "if (1 < 2)", "if (1 < 2)", "if (2 < 1)"])
        body = self.statements(scope.inner(), self.dice.randint(1, 4))
        tag = self.dice.word("block")
        return [block(head, [Node(f'print "{tag}";', is_needed=True), *body], tag=tag)]

    def loop(self, scope: Scope) -> list[Node]:
        dice = self.dice
        outer = scope.inner()
        name = dice.choice(["i", dice.choice(self.variables)])
        outer.declare(name)
        head = ("var i = 0; i < 2; i += 1" if name == "i"
                else f"var {name} in [{dice.string()}, {dice.string()}]")
        body = self.statements(outer.inner(), dice.randint(1, 3))
        if dice.has("closures", 0.6) and (name != "i" or dice.has("counter-closures")):
            body.insert(dice.randint(0, len(body)), Node(f"push(later, fun () {{ return str({name}); }});"))
        return [block(f"for ({head})", body)]

    def local_class(self, scope: Scope) -> list[Node]:
        dice = self.dice
        name = self.new_name(scope, ("K", "L"))
        if not name:
            return []
        field_name = dice.choice(["x", *self.variables])
        members = [Node(f"var {field_name} = {self.value(scope)};"),
                   self.routine("m", FUNCTIONS[-1], scope, 0)]
        scope.declare(name)
        uses = [Node(f"print {name}().{dice.choice([field_name, 'm()'])};") for _ in range(2)]
        return [block(f"class {name}", members), uses[0], *self.assignment(scope), uses[1]]
