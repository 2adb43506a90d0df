"""A Lox program as nested lines, so that any statement or member can be taken out."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace


@dataclass(eq=False)
class Node:
    """One line, or if it has a tail, a block."""

    head: str
    body: list["Node"] = field(default_factory=list)
    tail: str = ""
    # What the program prints if, and only if, this code runs.
    tag: str = ""
    # The rest of the program relies on it, or its block does.
    is_needed: bool = False


Program = list[Node]


def block(head: str, body: list[Node], tail: str = "}", tag: str = "") -> Node:
    return Node(head + " {", body, tail, tag)


def traced(head: str, tag: str, body: list[Node], result: str = "", tail: str = "}") -> Node:
    """A function that first says that it runs."""
    last = [Node(f"return {result};", is_needed=True)] if result else []
    return block(head, [Node(f'print "{tag}";', is_needed=True), *body, *last], tail, tag)


def lines(program: Program, depth: int = 0) -> Iterator[tuple[str, Node]]:
    for node in program:
        yield "  " * depth + node.head, node
        yield from lines(node.body, depth + 1)
        if node.tail:
            yield "  " * depth + node.tail, node


def text(program: Program) -> str:
    return "".join(line + "\n" for line, _ in lines(program))


def nodes(program: Program) -> Iterator[Node]:
    for node in program:
        yield node
        yield from nodes(node.body)


def without(program: Program, is_dropped: Callable[[Node], bool]) -> Program:
    return [replace(node, body=without(node.body, is_dropped)) for node in program if not is_dropped(node)]


def top_level(program: Program, inner: Node) -> int:
    """The place of the statement that holds the node."""
    return next(place for place, node in enumerate(program) if inner in nodes([node]))
