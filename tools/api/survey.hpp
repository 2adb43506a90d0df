#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/api/page/results.hpp"
#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/survey/report.hpp"

// `paralox compare`: programs under several variants, with all that the lab can say of their differences.
namespace paralox::api {

struct SurveyRequest {
  lab::Lineup lineup;
  std::vector<std::string> paths;
  /// Gives a program's text, or nothing to leave it out. It is called just before that program runs.
  std::function<std::optional<std::string>(const std::string& path)> read;
  lab::SharedInput input;
  lab::Limits limits = {};
  lab::BlameOptions blame = {};
  bool isMatrix = false;
  lab::RealOptions real = {};
};

lab::Survey survey(const Catalog& catalog, SurveyRequest request);

/// What `paralox compare --format json` writes, under that command's limits. The browser tests compare the
/// two.
std::string reportAsJson(const page::ReportRequest& request);

}  // namespace paralox::api
