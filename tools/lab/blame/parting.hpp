#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "paralox/tools/lab/blame/timeline.hpp"

namespace paralox::lab {

/// The events of a run, up to where its answer first differs from another's.
struct EventLog {
  std::span<const Event> events;
  std::size_t agreed = 0;  ///< How many came before the last print on which the two agree.
  bool isCut = false;      ///< It stops short of the difference.
};

/// Finds the operation that made the answers differ: the first to come out differently from the same
/// operands, among those that the difference can be traced back to. Where an earlier read or write prepared
/// that, it comes first. Empty if no operation differs. One event of a pair is null if only the other run did
/// such a thing.
std::vector<EventPair> findParting(const EventLog& first, const EventLog& second);

}  // namespace paralox::lab
