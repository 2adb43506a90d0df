#pragma once

#include <array>
#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

#include "paralox/tools/api/page/variants.hpp"
#include "paralox/tools/lab/distinguish/search.hpp"

// `paralox distinguish`, and the page's "Tell apart".
namespace paralox::api {

struct DistinguishRequest {
  std::array<Variant, 2> variants;
  std::chrono::duration<double> patience;
  std::uint64_t seed = 1;
  std::uint64_t maxTries = 0;  ///< 0 is no limit.
  /// Names of methods that a plug-in treats specially. Those of a model in Lox are found in its script.
  std::vector<std::string> names = {};
};

/// Searches for a program on which the variants differ. If they are one variant under two names, it tries
/// none.
lab::SearchResult distinguish(const DistinguishRequest& request);

page::Distinction tellApart(const page::TellApartRequest& request);

}  // namespace paralox::api
