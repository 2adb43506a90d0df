"""The installed files and the packages. check.sh builds what these tests use, in the current folder."""

import subprocess
from pathlib import Path

from harness import PARALOX, CommandTest

PREFIX = Path(PARALOX).parents[1]
WORK = Path.cwd()
PLUGIN = WORK / "overloading/build/liboverloading.so"


def output_of(*command: object) -> str:
    return subprocess.run([str(word) for word in command], check=True, capture_output=True, text=True).stdout


class InstalledTest(CommandTest):
    def check_copy_in(self, prefix: Path) -> None:
        program = prefix / "bin/paralox"
        comparison = output_of(program, "compare", prefix / "share/paralox/examples/three-answers.lox")
        self.assertIn("3 variants give 3 different results.", comparison)
        self.assertIn(f"departs {prefix.resolve()}/share/paralox/corpus/",
                      output_of(program, "conform", "lua"))
        self.assertIn("The caches and the collector change no result.", output_of(program, "conform", PLUGIN))
        self.check_notices_in(prefix)

    def check_notices_in(self, prefix: Path) -> None:
        notices = prefix / "share/doc/paralox/third-party"
        for library in ("boost", "cli11", "double-conversion", "edit", "fmt", "libarchive", "nlohmann",
                        "pugixml", "range-v3", "robin-map", "stdc++", "toml", "utf8proc", "yaml-cpp", "zlib",
                        "zstd"):
            texts = [notice.read_text().lower() for notice in notices.glob(f"*{library}*.txt")]
            self.assertTrue(texts and all("copyright" in text for text in texts), library)

    def test_just_the_public_headers_are_installed(self) -> None:
        lines = (Path(__file__).parents[2] / "cmake/public_headers.txt").read_text().splitlines()
        public = {line for line in lines if line and not line.startswith("#")}
        folder = PREFIX / "include/paralox"
        installed = {header.relative_to(folder).as_posix() for header in folder.rglob("*.hpp")}
        self.assertEqual(installed, public | {"version.hpp"})

    def test_the_course_is_installed(self) -> None:
        self.assertEqual(self.paralox("exercise", "init", "work").status, 0)
        self.assertTrue(list(self.folder.glob("work/**/*.lox")))

    def test_the_moved_installation_finds_its_own_files(self) -> None:
        self.check_copy_in(PREFIX)

    def test_so_does_a_link_to_the_program(self) -> None:
        (self.folder / "lox").symlink_to(PARALOX)
        self.assertIn("agrees with classes", output_of(self.folder / "lox", "conform", PLUGIN))

    def test_the_tarball_works_where_it_is_unpacked(self) -> None:
        [tarball] = WORK.glob("packages/*.tar.gz")
        output_of("tar", "-C", self.folder, "--strip-components=1", "-xf", tarball)
        self.check_copy_in(self.folder)

    def test_the_debian_package_is_whole_and_names_what_it_needs(self) -> None:
        [package] = WORK.glob("packages/*.deb")
        self.assertIn("libstdc++6", output_of("dpkg-deb", "--field", package, "Depends"))
        output_of("dpkg-deb", "--extract", package, self.folder)
        self.check_copy_in(self.folder / "usr")

    def test_no_installed_cmake_file_names_the_checkout(self) -> None:
        files = list(PREFIX.glob("lib*/**/*.cmake"))
        self.assertTrue(files)
        for file in files:
            self.assertNotIn(str(Path(__file__).resolve().parents[2]), file.read_text(), file)

    def test_the_man_page_and_completions_are_in_their_places(self) -> None:
        self.assertEqual((PREFIX / "share/man/man1/paralox.1").read_text(), self.paralox("--man").out)
        for script in ("bash-completion/completions/paralox", "zsh/site-functions/_paralox",
                       "fish/vendor_completions.d/paralox.fish"):
            self.assertIn("--complete", (PREFIX / "share" / script).read_text())

    def test_a_project_embeds_it(self) -> None:
        self.assertRegex(output_of(WORK / "consumer/installed/consumer"), r"^5\nOut of steps")

    def test_that_project_is_the_one_in_the_manual(self) -> None:
        self.assertIn((WORK / "consumer/consumer.cpp").read_text(),
                      (PREFIX / "share/doc/paralox/docs/embedding.md").read_text())
