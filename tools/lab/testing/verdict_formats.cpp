#include "paralox/tools/lab/testing/verdict_formats.hpp"

#include <range/v3/algorithm/count_if.hpp>

#include "paralox/tools/lab/render/json.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/verdict_view.hpp"

namespace paralox::lab {
namespace {

std::string attribute(const std::string& name, const std::string& value) {
  return " " + name + "=\"" + markupEscaped(visible(value)) + "\"";
}

std::string counts(std::size_t tests, std::size_t failures) {
  return attribute("tests", std::to_string(tests)) + attribute("failures", std::to_string(failures));
}

std::string testCase(const std::string& path, const Verdict& verdict) {
  const std::string opening =
      "    <testcase" + attribute("classname", path) + attribute("name", verdict.variant);
  if (verdict.passed()) return opening + "/>\n";
  const Mismatch& first = verdict.mismatches.front();
  return opening + ">\n      <failure" + attribute("message", first.label + " " + first.text) + ">" +
         markupEscaped(renderVerdict(path, verdict, {})) + "</failure>\n    </testcase>\n";
}

}  // namespace

std::string renderJunit(const std::vector<FileVerdicts>& files) {
  std::string suites;
  std::size_t tests = 0;
  std::size_t failures = 0;
  for (const FileVerdicts& file : files) {
    const std::size_t failed =
        file.verdicts.size() - static_cast<std::size_t>(ranges::count_if(file.verdicts, &Verdict::passed));
    suites += "  <testsuite" + attribute("name", file.path) + counts(file.verdicts.size(), failed) + ">\n";
    for (const Verdict& verdict : file.verdicts) suites += testCase(file.path, verdict);
    suites += "  </testsuite>\n";
    tests += file.verdicts.size();
    failures += failed;
  }
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites" + counts(tests, failures) + ">\n" +
         suites + "</testsuites>\n";
}

std::string renderVerdictsJson(const std::vector<FileVerdicts>& files) {
  Json tests = Json::array();
  std::size_t passed = 0;
  for (const FileVerdicts& file : files) {
    for (const Verdict& verdict : file.verdicts) {
      Json mismatches = Json::array();
      for (const Mismatch& mismatch : verdict.mismatches) {
        mismatches.push_back({{"side", mismatch.side == Mismatch::Side::Expected ? "expected" : "actual"},
                              {"line", mismatch.line},
                              {"label", mismatch.label},
                              {"text", mismatch.text}});
      }
      tests.push_back({{"path", file.path},
                       {"variant", verdict.variant},
                       {"passed", verdict.passed()},
                       {"updated", file.updated},
                       {"mismatches", std::move(mismatches)}});
      passed += verdict.passed() ? 1 : 0;
    }
  }
  return jsonText({{"passed", passed}, {"failed", tests.size() - passed}, {"tests", tests}}, 2);
}

}  // namespace paralox::lab
