#pragma once

#include <tsl/robin_set.h>

#include <string>
#include <string_view>
#include <vector>

#include "paralox/core/heap/heap.hpp"
#include "paralox/core/heap/name.hpp"
#include "paralox/core/support/hash_map.hpp"

// Names are interned: there is one record for each text, so a look-up compares addresses and not letters. The
// table is weak, because a program can make new names without end, as words.
namespace paralox {

class Names {
 public:
  explicit Names(Heap& heap) : heap_(heap) { table_.max_load_factor(kFullTable); }

  /// Makes room at once for so many more.
  void expect(std::size_t count) {
    if (count > table_.size()) table_.reserve(table_.size() + count);
  }

  Name& intern(std::string_view text) {
    if (Name* known = find(text)) return *known;
    Name& name = heap_.make<Name>(text);
    heap_.weigh(name, text.size());
    table_.insert(&name);
    return name;
  }
  Name& pin(std::string_view text) {
    Name& name = intern(text);
    name.pinned = true;
    return name;
  }
  /// A name that no text leads to, whatever its own is. It lives as long as the machine.
  Name& makeUnique(std::string_view text) {
    Name& name = heap_.make<Name>(text);
    name.pinned = name.isUnique = true;
    return *unique_.emplace_back(&name);
  }
  [[nodiscard]] Name* find(std::string_view text) const {
    const auto found = table_.find(text);
    return found != table_.end() ? *found : nullptr;
  }
  void sweep() {
    eraseIf(table_, [](Name* name) { return !(name->marked |= name->pinned); });
    for (Name* name : unique_) name->marked = true;
  }

 private:
  // The table finds a name by its text, without holding that a second time.
  struct Hash {
    std::size_t operator()(std::string_view text) const { return ScrambledHash{}(text); }
    std::size_t operator()(const Name* name) const { return (*this)(name->text); }
  };
  struct Equal {
    using is_transparent = void;
    bool operator()(const Name* name, std::string_view text) const { return name->text == text; }
    bool operator()(const Name* name, const Name* other) const { return name == other; }
  };

  Heap& heap_;
  tsl::robin_set<Name*, Hash, Equal, std::allocator<Name*>, true> table_;
  std::vector<Name*> unique_;
};

}  // namespace paralox
