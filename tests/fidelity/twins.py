"""Finds the twins of a language, and reads what their comments claim."""

import re
from dataclasses import dataclass
from pathlib import Path

from languages import Language

ROOT = Path(__file__).resolve().parent


class TwinError(Exception):
    """A twin is malformed, or does not do what it claims."""


@dataclass(frozen=True)
class Twin:
    lox: Path
    real: Path
    # The variants after the preset, each of which must give another answer because of its last rule.
    contrasts: list[str]
    # Part of the message with which the real language must refuse the program.
    refusal: str | None


def comments(path: Path, opening: str) -> list[str]:
    """The rest of each line that starts with the pattern."""
    return re.findall(f"^{opening}(.*)$", path.read_text(encoding="utf-8-sig"), re.MULTILINE)


def read_twin(lox: Path, language: Language) -> Twin:
    real = lox.with_suffix(language.suffix)
    for path in (lox, real):
        if not path.is_file():
            raise TwinError(f"{path} is missing.")
    variants = " ".join(comments(lox, "// variants: ")).split()
    if variants[:1] != [language.preset]:
        raise TwinError(f"{lox}: the first variant must be {language.preset}.")
    contrasts = variants[1:]
    if not all(re.fullmatch(f"{language.preset}(,[^,]+)+", contrast) for contrast in contrasts):
        raise TwinError(f"{lox}: each later variant must be {language.preset} with a rule changed.")
    if not contrasts:
        raise TwinError(f"{lox}: list a second variant, under which the answer changes.")
    refusal = next(iter(comments(real, r"\W+ Refused with: ")), None)
    return Twin(lox, real, contrasts, refusal)


def find_twins(language: Language) -> list[Twin]:
    files = (ROOT / language.name).iterdir()
    programs = {file.with_suffix(".lox") for file in files if file.suffix in (".lox", language.suffix)}
    return [read_twin(lox, language) for lox in sorted(programs)]
