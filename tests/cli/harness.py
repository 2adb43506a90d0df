"""Runs the binary that PARALOX names, as a user would: through pipes or on a terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import tempfile
import termios
import unittest
from pathlib import Path
from typing import Any, NamedTuple, Union

PARALOX = os.path.abspath(os.environ["PARALOX"])
# False for a Linux build with shared libraries, such as conda-forge's.
IS_SELF_CONTAINED = b"libarchive.so" not in Path(PARALOX).read_bytes()
# Only a hung process ever waits this long.
PATIENCE = 120
ESCAPE = re.compile(r"\x1b\[[0-9;?]*[A-Za-z@]")


class Result(NamedTuple):
    status: int
    out: str
    err: str


class Terminal:
    """A process on a pseudo-terminal of its own."""

    def __init__(self, case: "CommandTest", *arguments: str, columns: int = 80, **variables: str) -> None:
        self.master, slave = pty.openpty()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("HHHH", 24, columns, 0, 0))
        self.process = case.start(
            *arguments, variables=variables, stdin=slave, stdout=slave, stderr=slave, start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0))
        os.close(slave)
        case.addCleanup(os.close, self.master)
        self.unread = b""

    def type(self, keys: str) -> None:
        os.write(self.master, keys.encode())

    def fetch(self) -> bool:
        """Waits for more output. False at its end."""
        if not select.select([self.master], [], [], PATIENCE)[0]:
            raise AssertionError(f"The terminal hung after {self.unread!r}")
        try:
            more = os.read(self.master, 65536)
        except OSError:
            return False
        self.unread += more
        return bool(more)

    def read_until(self, text: str) -> str:
        """What comes before the text, without escapes."""
        while text.encode() not in self.unread:
            if not self.fetch():
                raise AssertionError(f"The output ended with no {text!r} in {self.unread!r}")
        before, _, self.unread = self.unread.partition(text.encode())
        return ESCAPE.sub("", before.decode()).replace("\r", "")

    def read_all(self) -> str:
        """The rest, with its escapes."""
        while self.fetch():
            pass
        self.process.wait(PATIENCE)
        return self.unread.decode().replace("\r", "")


class CommandTest(unittest.TestCase):
    """Each test has an empty folder, which is also the home of what it runs."""

    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, text: Union[str, bytes], name: str = "program.lox") -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.encode() if isinstance(text, str) else text)
        return name

    def start(self, *arguments: str, variables: Any = (), **options: Any) -> "subprocess.Popen[bytes]":
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        environment = {"HOME": str(self.folder), "TERM": "xterm", **dict(variables)}
        process = subprocess.Popen([PARALOX, *arguments], cwd=self.folder, env=environment, **pipes | options)
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def finish(self, process: "subprocess.Popen[bytes]", given: str = "") -> Result:
        out, err = process.communicate(given.encode(), PATIENCE)
        return Result(process.returncode, (out or b"").decode(), (err or b"").decode())

    def paralox(self, *arguments: str, given: str = "", **options: Any) -> Result:
        return self.finish(self.start(*arguments, **options), given)

    def assert_refused(self, result: Result, status: int, *phrases: str) -> None:
        self.assertEqual((result.status, result.out), (status, ""), result.err)
        for phrase in phrases:
            self.assertIn(phrase, result.err)
