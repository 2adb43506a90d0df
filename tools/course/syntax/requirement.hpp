#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "paralox/tools/course/syntax/outline.hpp"

namespace paralox::course {

/// What an exercise demands of the way in which an answer is written, where no test could tell.
class Requirement {
 public:
  enum class Kind { Require, Forbid, Keep };

  /// Reads `if`, `super in Clickable.init` or `join()`; for `Keep`, a name. Throws `std::invalid_argument`.
  Requirement(Kind kind, std::string_view written);

  /// As in "uses no if".
  [[nodiscard]] std::string name() const;
  /// The declaration that it is about, or nothing if it is about the whole answer.
  [[nodiscard]] const std::string& place() const { return place_; }
  [[nodiscard]] bool hasPlaceIn(const Outline& program) const;

  struct Breach {
    std::string text;
    std::uint32_t line = 0;
  };
  [[nodiscard]] std::optional<Breach> breachIn(const Outline& answer, const Outline& starter) const;

 private:
  [[nodiscard]] bool isInPlace(const Outline& program, const Node& node) const;
  [[nodiscard]] const Node* firstUseIn(const Outline& answer) const;
  [[nodiscard]] std::optional<Breach> changeIn(const Outline& answer, const Outline& starter) const;

  Kind kind_;
  std::string subject_;                 ///< As written, without the place.
  std::optional<Construct> construct_;  ///< Otherwise the subject is a function's name and `()`.
  std::string place_;
};

}  // namespace paralox::course
