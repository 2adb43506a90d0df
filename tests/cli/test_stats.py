"""`paralox run --stats` as a process."""

import re

from harness import CommandTest

SHAPES = """\
class Square { area() { return 4; } }
class Circle { area() { return 3; } }
var shapes = [Square(), Circle()];
var sum = 0;
for (var i = 0; i < 1000; i = i + 1) {
  sum = sum + shapes[i % 2].area();
}
print sum;
"""


class StatsTest(CommandTest):
    def test_the_figures_go_to_standard_error_and_follow_the_cache(self) -> None:
        for cache, misses in [("poly", "2"), ("mono", "1,000"), ("off", "1,000")]:
            result = self.paralox("run", self.write(SHAPES), "--stats", "--cache", cache)
            self.assertEqual((result.status, result.out), (0, "3500\n"))
            table = result.err.split("\n\n")[1].splitlines()
            self.assertEqual(re.split("  +", table[1])[:3], ["call .area()", "1,000", misses])
            self.assertTrue(table[1].endswith("6  sum = sum + shapes[i % 2].area();"))

    def test_a_changed_prototype_counts_as_an_invalidation(self) -> None:
        source = "var a = object { x: 1 }; var b = object(a) {}; var c = object(b) {};\n" \
                 "fun get() { return c.x; }\nget(); b.x = 2; get();"
        err = self.paralox("run", self.write(source), "--stats", "--as", "prototypes").err
        self.assertRegex(err, r"\nread \.x +2 +2 +1 ")

    def test_they_follow_a_run_time_error_but_not_a_compile_error(self) -> None:
        result = self.paralox("run", self.write('nil.x = "\x1b[2J";'), "--stats")
        self.assertEqual(result.status, 70)
        self.assertRegex(result.err, r"(?s)^Only instances.*\ncompile time .*\\x1b\[2J")
        self.assertNotIn("time", self.paralox("run", self.write("print ;"), "--stats").err)
