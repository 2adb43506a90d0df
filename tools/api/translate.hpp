#pragma once

#include <string>
#include <vector>

#include "paralox/tools/api/page/results.hpp"
#include "paralox/tools/lab/translate/translate.hpp"

// `paralox translate`: a program as the code of another language.
namespace paralox::api {

struct TranslateRequest {
  std::string source;
  std::string language;
  std::string unit = {};  ///< See `lab::translate`.
  lab::Helpers helpers = lab::Helpers::Kept;
};

/// Throws `std::invalid_argument` for an unknown language, or a unit that is no name.
lab::Translation translate(const TranslateRequest& request);

/// For each column whose preset stands for a language, the program in it.
page::ByColumn<page::Translation> translateColumns(const page::Setup& request);

}  // namespace paralox::api
