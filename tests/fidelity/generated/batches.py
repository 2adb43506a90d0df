"""Runs many translations in one process of a real language, since compilers start slowly.

Each driver keeps the programs apart. After each it prints a line that starts with MARK and says how it ended.
"""

import re
import subprocess
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

from answers import Answer, Ending, comparable

MARK = "@@ "
TIMEOUT_SECONDS = 240
DRIVERS = Path(__file__).resolve().parent / "drivers"
JVM_OPTIONS = ("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC")

Command = Sequence[str | Path]


@dataclass(frozen=True)
class Toolchain:
    """Its commands run in a scratch folder, and get the names of the programs' folders there."""

    file: str
    run: Callable[[Sequence[str]], Command]
    build: Callable[[Path, Sequence[str]], Command] | None = None


def interpreted(file: str, *command: str | Path) -> Toolchain:
    return Toolchain(file, lambda units: [*command, *(f"{unit}/{file}" for unit in units)])


def build_cpp(folder: Path, units: Sequence[str]) -> Command:
    includes = "".join(f'#include "{unit}/main.cpp"\n' for unit in units)
    entries = "".join(f"    [] {{ {unit}::main(); }},\n" for unit in units)
    (folder / "all.cpp").write_text(f"""{includes}
#include <sys/wait.h>
#include <unistd.h>
#include <iostream>
int main() {{
  void (*programs[])() = {{\n{entries}  }};
  std::cout << std::unitbuf;
  for (auto program : programs) {{
    if (fork() == 0) return program(), 0;
    int status = 0;
    wait(&status);
    std::cout << "{MARK}" << (status == 0 ? "FINISHED" : "FAILED") << "\\n";
  }}
}}
""", encoding="utf-8")
    return ["g++", "-std=c++17", "-w", "all.cpp", "-o", "all"]


TOOLCHAINS = {
    "python": interpreted("main.py", "python3", "-I", DRIVERS / "driver.py"),
    "javascript": interpreted("main.js", "node", DRIVERS / "driver.js"),
    "ruby": interpreted("main.rb", "ruby", "--disable-gems", "-W0", DRIVERS / "driver.rb"),
    "lua": interpreted("main.lua", "lua5.4", DRIVERS / "driver.lua"),
    "clos": interpreted("main.lisp", "sbcl", "--script", DRIVERS / "driver.lisp"),
    "java": Toolchain(
        "Main.java", lambda units: ["java", *JVM_OPTIONS, "-cp", ".", "Driver", *units],
        lambda folder, units: ["javac", *(f"-J{option}" for option in JVM_OPTIONS), "-Xmaxerrs", "100000",
                               "--should-stop=ifError=FLOW", "-d", ".", DRIVERS / "Driver.java",
                               *(f"{unit}/Main.java" for unit in units)]),
    "csharp": Toolchain(
        "Program.cs", lambda units: ["mono", "--optimize=-all", "all.exe", *units],
        lambda folder, units: ["mcs", "-warn:0", "-main:Driver", "-out:all.exe", DRIVERS / "Driver.cs",
                               *(f"{unit}/Program.cs" for unit in units)]),
    "cpp": Toolchain("main.cpp", lambda units: ["./all"], build_cpp),
}


def execute(command: Command, folder: Path) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, stdin=subprocess.DEVNULL, capture_output=True,
                          encoding="utf-8",
                          timeout=TIMEOUT_SECONDS)


def compile_all(tools: Toolchain, folder: Path, units: list[str]) -> dict[str, Answer]:
    """Leaves out the programs that the compiler refuses, until it takes the rest. Gives their answers."""
    refused: dict[str, Answer] = {}
    while tools.build and (left := [unit for unit in units if unit not in refused]):
        done = execute(tools.build(folder, left), folder)
        if done.returncode == 0:
            break
        messages = done.stderr + done.stdout
        # An error in a C++ template is reported in the library, with the line of the program above it.
        errors = re.findall(r"^(p\d+)/\S+ +((?:error|required from here).*)", messages, re.MULTILINE)
        if not errors:
            raise RuntimeError(f"The compiler failed, and named no program:\n{messages[-3000:]}")
        for unit, message in errors:
            refused.setdefault(unit, Answer((), Ending.REFUSED, message))
    return refused


def run_all(language: str, translations: dict[str, str]) -> dict[str, Answer]:
    """The keys are names such as `p7`, under which a compiled language's programs were translated."""
    tools = TOOLCHAINS[language]
    with tempfile.TemporaryDirectory(prefix="paralox-fidelity-") as scratch:
        folder = Path(scratch)
        for unit, code in translations.items():
            (folder / unit).mkdir()
            (folder / unit / tools.file).write_text(code, encoding="utf-8")
        answers = compile_all(tools, folder, list(translations))
        units = [unit for unit in translations if unit not in answers]
        if not units:
            return answers
        done = execute(tools.run(units), folder)
    runs = re.findall(rf"(.*?)^{MARK}(\w+) ?([^\n]*)\n", done.stdout, re.MULTILINE | re.DOTALL)
    if done.returncode != 0 or len(runs) != len(units):
        raise RuntimeError(f"The driver for {language} stopped after {len(runs)} programs:\n"
                           + done.stderr[-3000:])
    for unit, (output, ending, message) in zip(units, runs):
        answers[unit] = Answer(tuple(map(comparable, output.splitlines())), Ending[ending], message)
    return answers
