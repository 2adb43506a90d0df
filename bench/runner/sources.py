"""Reads the benchmarks' Lox files, and sets their parameters."""

import re
from pathlib import Path

BENCH = Path(__file__).resolve().parent.parent


def comments(program: Path, key: str) -> list[str]:
    """The value of each `// key: value` comment."""
    return re.findall(rf"// {key}: (.*)", program.read_text(encoding="utf-8"))


def expected_output(program: Path) -> str:
    return "\n".join(comments(program, "expect"))


def variant(program: Path, model: str) -> str:
    """The model, with any settings that the program's `// variants:` line asks of it."""
    listed = " ".join(comments(program, "variants")).split()
    return next((spec for spec in listed if spec.split(",")[0] == model), model)


def is_plain_lox(program: Path) -> bool:
    return "plain Lox" in comments(program, "syntax")


def rounds(program: Path) -> int:
    """The parameter by which each of the programs sets how much work it does."""
    declaration = re.search(r"^var rounds = (\d+);", program.read_text(encoding="utf-8"), re.MULTILINE)
    if not declaration:
        raise ValueError(f"{program} must declare its parameter 'rounds'")
    return int(declaration[1])


def with_parameters(program: Path, **parameters: int) -> str:
    """The program's text, with new values in its top-level `var name = value;` lines."""
    text = program.read_text(encoding="utf-8")
    for name, value in parameters.items():
        declaration = f"var {name} = {str(value).lower()};"
        text, count = re.subn(rf"^var {name} = \w+;", declaration, text, flags=re.MULTILINE)
        if count != 1:
            raise ValueError(f"{program} must declare its parameter '{name}' exactly once")
    return text
