#pragma once

#include <cstdint>

#include "paralox/core/binding/resolution.hpp"

namespace paralox {

/// One use of a variable. Times count up in the order in which the owner's code runs.
struct Access {
  enum class Kind : std::uint8_t { Read, Assign, Call };

  const Variable* variable;
  const FunctionFacts* from;
  Kind kind;
  std::uint32_t argumentCount;
  std::uint32_t time;
  /// The earliest that a closure with this access in it can be made: a loop may bring it round again.
  std::uint32_t earliestCapture;
};

/// Closure conversion: decides which functions are lifted and what is boxed. It hears of each access as the
/// resolver meets it, and keeps only a summary for each variable.
class ClosureConverter {
 public:
  explicit ClosureConverter(Budget& budget) : budget_(budget) {}

  void add(const Access& access);
  void convert(Resolution& resolution, const BindingRules& rules, bool optimize) const;

 private:
  /// A run of accesses to a variable from one function that does not own it.
  struct Capture {
    const FunctionFacts* from;
    std::uint32_t earliest;
    std::uint32_t before;  ///< The same variable's last one. They are numbered from 1, and 0 is none.
  };
  struct Summary {
    static constexpr std::int32_t kUnused = -1;
    static constexpr std::int32_t kOtherwise = -2;

    std::uint32_t lastAssignment = 0;
    std::uint32_t lastCapture = 0;
    std::int32_t calledWith = kUnused;  ///< The number of arguments, if every access is a call with so many.
  };

  [[nodiscard]] Summary summaryOf(const Variable& variable) const;
  /// The earliest that the variable can get into a closure. Lifted functions have none.
  [[nodiscard]] std::uint32_t firstCapture(const Variable& variable) const;
  void liftFunctions(Resolution& resolution, const std::vector<bool>& holdsCopies) const;
  [[nodiscard]] BoxReason reasonToBox(const Variable& variable, bool optimize) const;

  Budget& budget_;
  Buffer<Summary> summaries_;  ///< By variable.
  Buffer<Capture> captures_;
};

}  // namespace paralox
