"""The progress line. It goes to standard error, so that standard output is pure Markdown."""

import os
import sys


def show(text: str) -> None:
    if sys.stderr.isatty():
        width = os.get_terminal_size(sys.stderr.fileno()).columns
        print(f"\r\x1b[K{text[:width - 1]}", end="", file=sys.stderr, flush=True)


def note(text: str) -> None:
    show("")
    print(text, file=sys.stderr)
