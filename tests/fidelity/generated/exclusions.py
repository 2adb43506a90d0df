"""What a preset does not promise. The generator leaves out most of what docs/fidelity.md lists, but can't
foresee these. A program that disagrees, and in whose run one of them happens, is set aside and counted."""

import json
import re

from engine import Engine


def is_out_of_scope(engine: Engine, language: str, source: str) -> bool:
    done = engine.call("trace", "-", "--as", language, "--format", "json", source=source)
    for event in map(json.loads, done.stdout.splitlines()):
        error, subject = event.get("error", ""), event.get("subject", "")
        # Strings, numbers, lists and functions stay Lox's, so they have no members.
        if error.startswith("Only instances have") and re.match(r'["\d\[<]|true|false', subject):
            return True
        # To use a null pointer is undefined.
        if language == "cpp" and error.startswith("Only instances have") and subject == "nil":
            return True
        if language == "lua" and "own ancestor" in error:
            return True
        # Python runs a class's body before it finds that the class can't be made.
        if language == "python" and "consistent order" in error:
            return True
        # The standard leaves it undefined.
        if language == "clos" and error.startswith("Undefined variable") and event["kind"] == "assign":
            return True
    return False
