#include "paralox/tools/course/pack/scaffold.hpp"

#include <fmt/format.h>

#include <range/v3/algorithm/count.hpp>

namespace paralox::course {
namespace {

constexpr const char* kCaptureProbe = R"({
  var x = "before";
  fun show() { print x; }
  x = "after";
  show();
}
)";

constexpr const char* kProbeStarter =
    "// Write your programs here, with a line \"// ---\" between two of them.\n";

struct Sample {
  std::string keys;
  std::string task;
  Files files;
};

Sample sampleOf(ExerciseKind kind) {
  switch (kind) {
    case ExerciseKind::Predict:
      return {R"(variants = ["classes", "capture=copy"])",
              "Predict what `program.lox` prints under each variant.",
              {{"program.lox", kCaptureProbe},
               {"solution.txt", "== classes ==\nafter\n\n== capture=copy ==\nbefore\n"}}};
    case ExerciseKind::Classify:
      return {R"(mysteries = ["classes", "capture=copy"])",
              "Write programs that tell the hidden languages apart.",
              {{"starter.lox", kProbeStarter}, {"solution.lox", kCaptureProbe}}};
    case ExerciseKind::Identify:
      return {"base = \"classes\"\nrules = { capture = [\"shared\", \"copy\"] }",
              "Write programs that find out the hidden language's rules, and name them.",
              {{"starter.lox", kProbeStarter}, {"solution.lox", kCaptureProbe}}};
    case ExerciseKind::Model:
      return {"base = \"classes\"\nreference = \"this=callsite\"",
              "Add a hook, so that reading a method does not bind it.",
              {{"starter.lox", "base(\"classes\");\n"},
               {"solution.lox", "base(\"classes\");\n\nfun bind(ask, slot) { return false; }\n"},
               {"tests/unbound.lox", "class A {\n  who() { print this; }\n}\nvar who = A().who;\nwho();\n"}}};
    case ExerciseKind::Write:
    case ExerciseKind::Repair: break;
  }
  return {R"(variants = ["classes", "prototypes"])",
          "Make `twice(x)` give two times `x`.",
          {{"starter.lox", "fun twice(x) {\n  return x;\n}\n"},
           {"solution.lox", "fun twice(x) {\n  return 2 * x;\n}\n"},
           {"tests/small.lox", "print twice(4); // expect: 8\n"},
           {"hidden/negative.lox", "print twice(-3); // expect: -6\n"}}};
}

}  // namespace

std::string emptyManifest() { return fmt::format("format = {}\ntitle = \"My exercises\"\n", kPackFormat); }

Scaffold scaffold(const Pack& pack, const std::string& unit, const std::string& id, ExerciseKind kind) {
  Sample sample = sampleOf(kind);
  sample.files["lesson.md"] =
      fmt::format("# {}\n\nThe lesson goes here.\n\n## Your task\n\n{}\n", id, sample.task);

  Scaffold result;
  for (auto& [name, text] : sample.files) result.files[unit + "/" + id + "/" + name] = std::move(text);
  if (ranges::count(pack.units, unit, &Unit::id) == 0)
    result.manifestAddition = fmt::format("\n[[unit]]\nid = \"{0}\"\ntitle = \"{0}\"\n", unit);
  result.manifestAddition += fmt::format(
      "\n[[exercise]]\nid = \"{0}\"\nunit = \"{1}\"\ntitle = \"{0}\"\nkind = \"{2}\"\n{3}\npoints = 1\n"
      "hints = [\"A nudge.\", \"A stronger one.\"]\n",
      id, unit, nameOf(kind), sample.keys);
  return result;
}

}  // namespace paralox::course
