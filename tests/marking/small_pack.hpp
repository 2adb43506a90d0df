#pragma once

#include "paralox/tools/course/grade/file_tree.hpp"
#include "paralox/tools/course/pack/pack.hpp"

// A pack of two exercises, and students' files, all in memory.
namespace paralox::course::sample {

inline constexpr const char* kHeading = R"(format = 2
title = "Sums"
[[unit]]
id = "sums"
title = "Sums"
)";

inline constexpr const char* kStarter = "fun twice(n) { return 0; }\n";
inline constexpr const char* kSolution = "fun twice(n) { return n + n; }\n";

/// `twice` is worth 3 points and has four tests, of which the starter passes one. `who` has four mysteries.
inline Files files() {
  return {{"pack.toml", kHeading + std::string(R"(
[[exercise]]
id = "twice"  # SECRET
unit = "sums"
title = "Twice"
kind = "write"
variants = ["classes"]
points = 3
[[exercise]]
id = "who"
unit = "sums"
title = "Who"
kind = "identify"
base = "prototypes"
rules = { write = ["own", "holder"], this = ["bound", "callsite"] }
)")},
          {"sums/twice/lesson.md", "Double it.\n"},
          {"sums/twice/starter.lox", kStarter},
          {"sums/twice/solution.lox", kSolution},
          {"sums/twice/tests/zero.lox", "print twice(0); // expect: 0\n"},
          {"sums/twice/tests/one.lox", "print twice(1); // expect: 2\n"},
          {"sums/twice/tests/two.lox", "print twice(2); // expect: 4\n"},
          {"sums/twice/hidden/SECRET.lox", "print twice(4321); // expect: 8642\n"},
          {"sums/who/lesson.md", "Find out.\n"},
          {"sums/who/starter.lox", "print 1;\n"},
          {"sums/who/solution.lox", "print 2;\n"}};
}

inline const Pack& pack() {
  static const Pack only = readPack(files());
  return only;
}

inline TreeEntry file(std::string path, const std::string& text = kSolution, std::uint64_t upload = 0) {
  return {.path = std::move(path),
          .read = [text](std::size_t most) { return text.substr(0, most); },
          .order = {.attempt = upload}};
}

}  // namespace paralox::course::sample
