#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/lab/run/transcript.hpp"

namespace paralox::course {

/// The lines that a student expects under one variant, without blank ones, as `plainLine` gives them.
struct Prediction {
  struct Line {
    std::string text;
    std::uint32_t number = 0;
  };

  std::uint32_t heading = 0;  ///< Its line in the file.
  std::vector<Line> lines = {};

  struct Mistake {
    std::size_t right = 0;       ///< How many lines of output it got right before.
    const Line* line = nullptr;  ///< Null if the prediction stops short.
    bool isOfForm =
        false;  ///< The line has the right text, written in a way that can't be told from a wrong one.
  };
  /// Nothing if it is right as a whole.
  [[nodiscard]] std::optional<Mistake> firstMistake(const lab::Transcript& run) const;
};

}  // namespace paralox::course
