#pragma once

#include <cstddef>
#include <iterator>
#include <optional>

#include "paralox/core/vm/plan.hpp"

namespace paralox {

/// A value and its ancestors, nearest first. `Any` is left out. It is a view: a search that ends early
/// costs nothing for the ancestors beyond.
class Order {
 public:
  class Iterator {
   public:
    using value_type = Holder;
    using difference_type = std::ptrdiff_t;

    Holder operator*() const {
      if (first_ != nullptr) return *first_;
      const Value object = ancestors_.front()->object;
      return {shapeOf(*heap_, object), object, Holder::kConstant};
    }
    Iterator& operator++() {
      if (std::exchange(first_, nullptr) == nullptr) ancestors_.advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return first_ == nullptr && ancestors_.empty(); }

   private:
    friend class Order;
    Iterator(const Heap* heap, const Holder* first, Ancestors ancestors)
        : heap_(heap), first_(first), ancestors_(ancestors) {}

    const Heap* heap_;
    const Holder* first_;
    Ancestors ancestors_;
  };

  Order() = default;
  Order(const Heap& heap, std::optional<Holder> first, Ancestors ancestors)
      : heap_(&heap), first_(first), ancestors_(ancestors) {}

  [[nodiscard]] Iterator begin() const { return {heap_, first_ ? &*first_ : nullptr, ancestors_}; }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }

  /// How many come before the type, if it is here.
  [[nodiscard]] std::optional<std::size_t> placeOf(const Type& type) const {
    Order rest = *this;
    return rest.skipPast(type);
  }
  /// Drops the type and all before it, and says how many came before. If it is not here, drops everything.
  std::optional<std::size_t> skipPast(const Type& type) {
    const std::optional<Holder> first = std::exchange(first_, std::nullopt);
    if (first && first->type() == &type) return 0;
    for (std::size_t place = first ? 1 : 0; !ancestors_.empty(); ++place) {
      const bool found = ancestors_.front() == &type;
      ancestors_.advance();
      if (found) return place;
    }
    return std::nullopt;
  }

 private:
  const Heap* heap_ = nullptr;
  std::optional<Holder> first_;
  Ancestors ancestors_;
};

}  // namespace paralox
