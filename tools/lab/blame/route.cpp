#include "paralox/tools/lab/blame/route.hpp"

#include <algorithm>

namespace paralox::lab {

void Route::add(const Event& event) {
  if (event.kind == Event::Kind::Statement) {
    turns_.push_back({Turn::Kind::Statement, current(), event.span});
    running_.resize(event.depth, current());
    running_.push_back(event.span);
  } else if (event.kind == Event::Kind::Return) {
    turns_.push_back(
        {Turn::Kind::Result, current(), {}, event.value ? std::optional(event.value->kind) : std::nullopt});
    running_.resize(std::min(running_.size(), event.depth + 1));
  }
}

void Route::addPrint() { turns_.push_back({Turn::Kind::Print, current()}); }

std::optional<Span> Route::fork(const Route& other, std::size_t print) const {
  for (std::size_t at = 0; at < std::max(turns_.size(), other.turns_.size()); ++at) {
    const Turn& turn = at < turns_.size() ? turns_[at] : other.turns_[at];
    const bool isShared = at < std::min(turns_.size(), other.turns_.size()) &&
                          turn.kind == other.turns_[at].kind && turn.to == other.turns_[at].to &&
                          turn.result == other.turns_[at].result;
    if (isShared && (turn.kind != Turn::Kind::Print || print-- > 0)) continue;
    return turn.from.line > 0 ? std::optional(turn.from) : std::nullopt;
  }
  return current().line > 0 ? std::optional(current()) : std::nullopt;
}

}  // namespace paralox::lab
