#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/testing/verdict.hpp"

// Test results for other programs.
namespace paralox::lab {

struct FileVerdicts {
  std::string path;
  std::vector<Verdict> verdicts;
  bool updated = false;  ///< Its expectations were rewritten.
};

/// A suite for each file, with a case for each variant.
std::string renderJunit(const std::vector<FileVerdicts>& files);
std::string renderVerdictsJson(const std::vector<FileVerdicts>& files);

}  // namespace paralox::lab
