"""Asking ./dev for help builds nothing."""

import os
import subprocess
import tempfile
import unittest
from pathlib import Path

DEV = Path(__file__).resolve().parents[2] / "dev"


class Help(unittest.TestCase):
    def test_bench_prints_its_help_without_a_build(self) -> None:
        for arguments in ["--help"], ["-h"], ["--repeat", "1", "--help"]:
            with self.subTest(arguments), tempfile.TemporaryDirectory() as folder:
                build = Path(folder, "build")
                result = subprocess.run([str(DEV), "bench", *arguments], capture_output=True, text=True,
                                        env={**os.environ, "BUILD_DIR": str(build)}, timeout=60, check=True)
                self.assertTrue(result.stdout.startswith("usage: "), result.stdout)
                self.assertFalse(build.exists())


if __name__ == "__main__":
    unittest.main()
