#pragma once

#include <string>
#include <string_view>

#include "paralox/core/hash_map.hpp"
#include "paralox/core/runtime/heap.hpp"

namespace paralox {

/// The name of a field, method or word. There is one for each text, so they compare by address.
struct Name final : Record {
  explicit Name(std::string_view characters) : text(characters) {}
  void trace(Tracer& /*tracer*/) override {}
  void prune() override { validity.prune(); }

  const std::string text;
  Validity validity;    ///< Of what the top level's generic function of this name holds.
  bool pinned = false;  ///< Code refers to it, so it lives as long as the machine.
};

class Names {
 public:
  explicit Names(Heap& heap) : heap_(heap) {}

  Name& intern(std::string_view text) {
    if (Name* known = find(text)) return *known;
    Name& name = heap_.make<Name>(text);
    heap_.weigh(name, text.size());
    table_.emplace(name.text, &name);
    return name;
  }
  Name& pin(std::string_view text) {
    Name& name = intern(text);
    name.pinned = true;
    return name;
  }
  [[nodiscard]] Name* find(std::string_view text) const {
    const auto found = table_.find(text);
    return found != table_.end() ? found->second : nullptr;
  }
  void sweep() {
    eraseIf(table_, [](const auto& entry) { return !(entry.second->marked |= entry.second->pinned); });
  }

 private:
  Heap& heap_;
  HashMap<std::string_view, Name*> table_;
};

}  // namespace paralox
