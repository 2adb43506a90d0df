"""What a generated program may use. Each draws a few features, so that it uses those often enough for
them to meet. This is known as swarm testing."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")

# How often a program has each feature.
FEATURES = {
    # Programs about objects
    "several-parents": 0.35, "init": 0.45, "init-arguments": 0.3, "late-super-init": 0.15, "super": 0.45,
    "self-calls": 0.6, "variables": 0.5, "this-in-variables": 0.2, "assigned-fields": 0.4, "numbers": 0.2,
    "lists": 0.15, "links": 0.15, "statics": 0.35, "this-in-statics": 0.6, "accessors": 0.25, "private": 0.3,
    "operators": 0.2, "right-operators": 0.6, "indexing": 0.4, "virtual": 0.7, "annotations": 0.6,
    "overloads": 0.4, "functions": 0.25, "dotted-functions": 0.3, "method-values": 0.2, "patches": 0.2,
    "class-assignment": 0.2, "reopening": 0.12, "literals": 0.3, "set-parents": 0.3, "missing": 0.2,
    "wrong-arity": 0.12, "name-clashes": 0.15, "effects": 0.3, "isa": 0.1, "nil-values": 0.2,
    "wrong-declarations": 0.1,
    "classes-last": 0.08, "ordered-variables": 1, "mixed-arity": 1, "mixed-functions": 0.5,
    # Where a compiler goes by declared types
    "results": 0.2, "casts": 0.2, "nil-arguments": 0.3, "private-setters": 0.3, "index-assignment": 1,
    "computed-statics": 1, "counter-closures": 1, "self-reads": 1,
    # Programs about variables
    "blocks": 0.6, "loops": 0.4, "closures": 0.7, "nonlocal": 0.3, "redeclaring": 0.3, "early-use": 0.3,
    "local-classes": 0.2, "undeclared": 0.12, "function-variables": 0.25,
}

COMPILED_LACKS = {"literals", "patches", "class-assignment", "reopening", "method-values", "late-super-init",
                  "local-classes", "undeclared", "dotted-functions", "computed-statics"}
TYPED = {"results", "casts", "nil-arguments", "private-setters"}

# What `paralox translate` refuses in every program, or what is out of scope. It would only waste the program.
LACKS = {
    "python": {"literals", "this-in-variables"},
    "javascript": {"several-parents", "operators"},
    "ruby": {"literals", "local-classes", "classes-last"},
    "lua": {"several-parents", "accessors", "right-operators", "indexing", "this-in-variables",
            "mixed-functions",
            "classes-last"},
    "clos": {"literals", "statics", "method-values", "class-assignment", "this-in-variables", "local-classes",
             "mixed-arity", "classes-last",
             # The standard does not say in which order slots get their values.
             "ordered-variables"},
    "java": COMPILED_LACKS | {"several-parents", "operators", "accessors", "counter-closures"},
    "csharp": COMPILED_LACKS | {"several-parents", "this-in-variables"},
    "cpp": COMPILED_LACKS | {"accessors", "index-assignment", "counter-closures", "self-reads"},
}


class Dice(Random):
    """The source of all of one program's choices."""

    def __init__(self, language: str, seed: int) -> None:
        super().__init__(f"{language} {seed}")
        self.features = {name for name, odds in FEATURES.items() if self.random() < odds} - LACKS[language]
        if not COMPILED_LACKS <= LACKS[language]:
            self.features -= TYPED
        self.strings = 0

    def has(self, feature: str, odds: float = 1) -> bool:
        """Whether to use it here."""
        assert feature in FEATURES
        return feature in self.features and self.random() < odds

    def chance(self, odds: float) -> bool:
        return self.random() < odds

    def weighted(self, options: Sequence[tuple[float, T]]) -> T:
        return self.choices([option for _, option in options], [weight for weight, _ in options])[0]

    def word(self, stem: str = "s") -> str:
        """One that is new, so that the output shows where each value came from."""
        self.strings += 1
        return f"{stem}_{self.strings}"

    def string(self) -> str:
        return f'"{self.word()}"'
