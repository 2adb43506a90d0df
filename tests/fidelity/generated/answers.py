"""What a program did, and when a preset and its language count as having done the same."""

import re
from dataclasses import dataclass, field
from enum import Enum


class Ending(Enum):
    FINISHED = "finishes"
    FAILED = "fails"
    REFUSED = "is refused"  # By the compiler, so nothing ran.


@dataclass(frozen=True)
class Answer:
    output: tuple[str, ...]
    ending: Ending
    message: str = field(default="", compare=False)

    def __str__(self) -> str:
        return f"{' '.join(self.output)}; it {self.ending.value}. {self.message}".strip()


def comparable(line: str) -> str:
    """How a function prints is no matter of binding."""
    return re.sub(r"<(native )?fn[^>]*>", "<fn>", line)


def agree(preset: Answer, real: Answer) -> bool:
    """Where a real compiler refuses a program, the preset may also fail when it gets there."""
    if real.ending is Ending.REFUSED:
        return preset.ending is not Ending.FINISHED
    end_alike = (preset.ending is Ending.FINISHED) == (real.ending is Ending.FINISHED)
    return end_alike and preset.output == real.output
