#include "paralox/tools/lab/testing/verdict_formats.hpp"

#include "paralox/tools/lab/render/json.hpp"

namespace paralox::lab {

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
