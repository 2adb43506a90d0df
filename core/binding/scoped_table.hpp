#pragma once

#include <cstdint>

#include "paralox/core/support/buffer.hpp"
#include "paralox/core/syntax/source_map.hpp"

namespace paralox {

/// What each name stands for in each open scope. The entries of all scopes form one stack, and each entry
/// knows the one that it hides. So opening a scope costs nothing, and finding a name takes no search.
template <class Entry>
class ScopedTable {
 public:
  explicit ScopedTable(std::uint32_t symbolCount) : symbolCount_(symbolCount) {}

  void open() { ++depth_; }
  void close() {
    for (; !slots_.empty() && slots_.back().depth == depth_; slots_.pop_back())
      newest_[slots_.back().name] = slots_.back().hidden;
    --depth_;
  }

  /// In the innermost scope, or null. An entry stays where it is until the next is added.
  Entry* findHere(Symbol name) {
    const std::uint32_t number = newest(name);
    return number != 0 && slots_[number - 1].depth == depth_ ? &slots_[number - 1].entry : nullptr;
  }
  /// In the innermost scope, which gets a blank entry if it has none.
  Entry& operator[](Symbol name) {
    if (Entry* known = findHere(name)) return *known;
    if (newest_.empty()) newest_.resize(symbolCount_);
    slots_.push_back({Entry{}, name, newest_[name], depth_});
    newest_[name] = slots_.size();
    return slots_.back().entry;
  }
  /// The first that passes the test, from the innermost scope outwards, or null.
  template <class Test>
  Entry* findOutwards(Symbol name, Test test) {
    for (std::uint32_t number = newest(name); number != 0; number = slots_[number - 1].hidden) {
      if (test(slots_[number - 1].entry)) return &slots_[number - 1].entry;
    }
    return nullptr;
  }

 private:
  struct Slot {
    Entry entry;
    Symbol name;
    std::uint32_t hidden;
    std::uint32_t depth;
  };

  [[nodiscard]] std::uint32_t newest(Symbol name) const { return newest_.empty() ? 0 : newest_[name]; }

  Buffer<Slot> slots_;
  Buffer<std::uint32_t> newest_;  ///< By symbol. Slots are numbered from 1, and 0 is none.
  std::uint32_t symbolCount_;
  std::uint32_t depth_ = 0;
};

}  // namespace paralox
