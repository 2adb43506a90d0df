#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "paralox/core/observe/event.hpp"

namespace paralox::lab {

/// The way that a run took: its statements, the kinds of value that its calls gave, and its prints.
///
/// Some operations, such as `==`, are no events. If one of them sets two runs apart, all that they look up
/// agrees, and only their routes show in which statement it was.
class Route {
 public:
  void add(const Event& event);
  void addPrint();

  /// The statement that both were running when they first went different ways. If they never did, the one
  /// that made their print of that number, counted from 0.
  [[nodiscard]] std::optional<Span> fork(const Route& other, std::size_t print) const;

 private:
  struct Turn {
    enum class Kind : std::uint8_t { Statement, Result, Print };

    Kind kind;
    Span from;     ///< The statement that led to it.
    Span to = {};  ///< The statement that starts.
    std::optional<ValueInfo::Kind> result = {};
  };

  [[nodiscard]] Span current() const { return running_.empty() ? Span() : running_.back(); }

  std::vector<Turn> turns_;
  std::vector<Span> running_;  ///< The statement that each call in progress is at.
};

}  // namespace paralox::lab
