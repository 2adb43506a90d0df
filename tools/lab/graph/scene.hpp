#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "paralox/tools/lab/run/transcript.hpp"
#include "paralox/tools/lab/run/watcher.hpp"

namespace paralox::lab {

/// Just before a statement that starts on a line, when such a statement is met for the `visit`th time.
struct Breakpoint {
  std::uint64_t line = 0;
  std::uint64_t visit = 1;
};

struct SceneOptions {
  std::optional<Breakpoint> at = {};  ///< Without one, the end of the run.
  Snapshot::Limits size = {.nodes = 30, .slots = 12};
};

/// What a diagram shows of one run.
struct Scene {
  Transcript run;  ///< Up to the moment of the snapshot.
  Snapshot snapshot;
  std::string moment;  ///< Such as "before line 7" or "at the end".
  /// A sentence, if the run did not get to the moment that was asked for.
  std::optional<std::string> problem = {};
};

/// Runs a program up to the breakpoint, or until it ends or fails.
Scene captureScene(const Variant& variant, std::string_view source, const SceneOptions& options,
                   const Limits& limits, SharedInput& input);

}  // namespace paralox::lab
