#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "paralox/tools/lab/run/transcript.hpp"

// `paralox distinguish` is differential testing: it generates random programs, runs each under two variants,
// and shrinks those on which they disagree. It knows no rule, so it works on a user's model too.
// docs/distinguish.md goes through the steps.
namespace paralox::lab {

struct SearchOptions {
  std::uint64_t seed = 1;
  std::uint64_t maxTries = 0;  ///< Programs to run before shrinking; 0 is no limit.
  /// Asked before each try. It can only end the search early: what was found by then is still shrunk.
  std::function<bool()> shouldStop = [] { return false; };
  /// Names of methods that a user's model may treat specially. One that ends or starts with `_` is an affix.
  std::vector<std::string> names = {};
  bool takesFirst = false;  ///< Shrinks the first find, and does not look for a better one.
  bool isBasic = false;     ///< Keeps to plain methods, fields and closures: see `synthesis::Repertoire`.
};

/// A program on which two variants differ, and what each does with it.
struct Distinction {
  std::string source;
  std::array<Transcript, 2> runs;
};

struct SearchResult {
  std::optional<Distinction> distinction;
  std::uint64_t tries = 0;
  bool stopped = false;  ///< By `shouldStop`. Otherwise the result depends on the variants and options alone.
};

/// Looks for a short program on which the variants differ, if possible one that runs cleanly under both.
/// If they don't differ, only the options end the search.
SearchResult distinguish(const Variant& first, const Variant& second, const SearchOptions& options);

}  // namespace paralox::lab
