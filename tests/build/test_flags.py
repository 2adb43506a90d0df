"""What the build decides from the compiler's flags and from what the system has. It only configures."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CXX = os.environ["CXX"]
PARENT = f"""cmake_minimum_required(VERSION 3.20)
project(parent CXX)
%s
add_subdirectory("{ROOT}" paralox)
%s
"""


class ConfigureTest(unittest.TestCase):
    def setUp(self) -> None:
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def configure(self, source: Path, *options: str, compiler: str = CXX) -> str:
        result = subprocess.run(
            [os.environ["CMAKE"], "-S", source, "-B", self.folder / "build", "-DPARALOX_TOOLS=OFF",
             "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON", *options],
            env={**os.environ, "CXX": compiler, "CXXFLAGS": ""}, capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stderr

    def relies_on_tail_calls(self) -> bool:
        commands = json.loads((self.folder / "build/compile_commands.json").read_text())
        (command,) = [each["command"] for each in commands
                      if each["file"].endswith("interpreter/interpreter.cpp")]
        return "-DPARALOX_FLAGS_KEEP_TAIL_CALLS" in command


@unittest.skipUnless(os.environ["CXX_ID"] == "GNU", "Clang is ordered to make tail calls")
class TailCallTest(ConfigureTest):
    def test_flags(self) -> None:
        hardened = ("-g -O2 -flto=auto -ffile-prefix-map=/a=. -fstack-protector-strong -Wformat "
                    "-D_FORTIFY_SOURCE=2")
        for kind, flags, expected in [
            ("Release", "", True), ("RelWithDebInfo", "", True), ("None", hardened, True),
            ("MinSizeRel", "", False), ("Debug", "-Og", False), ("None", "-O1", False),
            ("Release", "--coverage", False), ("Release", "-pg", False), ("Release", "-fno-inline", False),
            ("Release", "-fno-optimize-sibling-calls", False), ("Release", "-fsanitize=undefined", False),
        ]:
            with self.subTest(kind=kind, flags=flags):
                self.configure(ROOT, f"-DCMAKE_BUILD_TYPE={kind}", f"-DCMAKE_CXX_FLAGS={flags}")
                self.assertEqual(self.relies_on_tail_calls(), expected)

    def test_a_flag_in_the_compilers_command(self) -> None:
        self.configure(ROOT, compiler=f"{CXX} --coverage")
        self.assertFalse(self.relies_on_tail_calls())

    def test_a_parent_project(self) -> None:
        trusting = "set(PARALOX_GCC_TAIL_CALLS ON)\n"
        for before, after, expected in [
            ("add_definitions(-Og)", "", False),
            (trusting, "", True),
            (trusting + "add_compile_options($<$<CONFIG:Debug>:-Og>)", "", True),
            (trusting + "add_compile_options($<$<CONFIG:Release>:-Og>)", "", False),
            (trusting, "target_compile_options(paralox_vm PRIVATE --coverage)", False),
        ]:
            with self.subTest(before=before, after=after):
                (self.folder / "CMakeLists.txt").write_text(PARENT % (before, after))
                self.configure(self.folder, "-DCMAKE_BUILD_TYPE=Release")
                self.assertEqual(self.relies_on_tail_calls(), expected)


@unittest.skipUnless(os.uname().sysname == "Linux", "only Linux links statically")
class StaticTest(ConfigureTest):
    def test_no_static_cxx_library(self) -> None:
        compiler = self.folder / "c++"
        compiler.write_text(
            f'#!/bin/sh\ncase "$*" in *-static-libstdc++*) exit 1;; esac\nexec "{CXX}" "$@"\n')
        compiler.chmod(0o755)
        self.assertIn("will use shared libraries", self.configure(ROOT, compiler=str(compiler)))
        self.assertNotRegex((self.folder / "build/CMakeCache.txt").read_text(), r"PARALOX_LIBRARY_.*\.a\n")
