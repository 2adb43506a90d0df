#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"
#include "paralox/tools/lab/run/watcher.hpp"

namespace paralox::lab {

/// Which events a trace shows. An empty list lets everything through.
struct TraceFilter {
  struct Lines {
    std::uint64_t first;
    std::uint64_t last;
  };

  std::vector<Lines> lines = {};
  std::vector<std::string> names = {};
  bool variables = false;  ///< Also each declaration, read and assignment of a variable.
  bool returns = false;    ///< Also the result of each call. That of a read is always shown.
  bool functions = false;  ///< Also each closure that is made and each method that is added.

  [[nodiscard]] bool admits(const Event& event) const;
};

/// Writes a trace piece by piece. Each piece is whole lines, or empty.
class TraceFormat {
 public:
  virtual ~TraceFormat() = default;
  virtual void beginStatement(const Span& /*span*/) {}
  virtual std::string event(const Event& event) = 0;
  virtual std::string printed(const Printed& printed) = 0;
  virtual std::string end(const Outcome& outcome) = 0;
};

/// Runs a program on the host's input, and prints its trace to the host as it goes. What the program prints
/// is part of the trace, and the output limit applies to the whole.
Outcome trace(const Variant& variant, std::string_view source, const TraceFilter& filter, TraceFormat& format,
              const Limits& limits, Host& host);

}  // namespace paralox::lab
