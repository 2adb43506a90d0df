"""Which packages ./dev installs, on made-up releases. Shell functions stand in for apt and dpkg."""

import subprocess
import unittest
from pathlib import Path

SCRIPT = Path(__file__).resolve().parents[2] / "tools/dev/packages.sh"
SYSTEM = """
set -euo pipefail
source "$0"
installed=$1 offered=$2
dpkg-query() { [[ " $installed " == *" $3 "* ]] && echo installed; }
apt-cache() {
  if [[ " dpkg $offered " == *" $2 "* ]]; then
    echo "$2 | 1.0-1 | http://mirror.example/ubuntu jammy/universe amd64 Packages"
    echo "$2 | 1.0-1 | http://mirror.example/ubuntu jammy/universe Sources"
  fi
}
apt-get() { exit 1; }
system_apt() { if [[ $1 == install ]]; then echo "apt-get $*" >&2; fi; }
"${@:3}"
"""


def run(*command: str, installed: str = "", offered: str = "") -> str:
    return subprocess.check_output(["bash", "-c", SYSTEM, SCRIPT, installed, offered, *command], text=True,
                                   env={"PATH": "/usr/bin:/bin"}, stderr=subprocess.STDOUT)


class PackagesTest(unittest.TestCase):
    def test_nothing_is_missing(self) -> None:
        self.assertEqual(run("install_packages", "a", "b|c", installed="a c", offered="a c"), "")

    def test_a_package_that_the_release_lacks_does_not_stop_the_others(self) -> None:
        output = run("install_packages", "a", "b", "c", offered="a c")
        self.assertIn("offers no b.", output)
        self.assertRegex(output, r"apt-get install .*--no-remove a c\n")

    def test_the_first_name_on_offer_is_taken(self) -> None:
        for installed, offered, taken in [("", "old new", "old"), ("", "new", "new"),
                                          ("new", "old new", "old")]:
            with self.subTest(installed=installed, offered=offered):
                output = run("install_packages", "old|new", installed=installed, offered=offered)
                self.assertRegex(output, f"--no-remove {taken}\n")

    def test_sources_come_from_the_mirror_that_has_the_package(self) -> None:
        self.assertEqual(run("mirrors_of", "a", offered="a"), "http://mirror.example/ubuntu jammy universe\n")
