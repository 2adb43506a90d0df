#pragma once

#include <cstddef>
#include <iterator>
#include <optional>

#include "paralox/core/model/plan.hpp"

namespace paralox {

class Heap;

/// A value and its ancestors, nearest first. `Any` is left out. It is a view: a search that ends early
/// costs nothing for the ancestors beyond.
class Order {
 public:
  class Iterator {
   public:
    using value_type = Holder;
    using difference_type = std::ptrdiff_t;

    Holder operator*() const { return first_ != nullptr ? *first_ : order_->holderOf(*ancestors_.front()); }
    Iterator& operator++() {
      if (std::exchange(first_, nullptr) == nullptr) ancestors_.advance();
      return *this;
    }
    void operator++(int) { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const { return first_ == nullptr && ancestors_.empty(); }

   private:
    friend class Order;
    explicit Iterator(const Order& order)
        : order_(&order), first_(order.first_ ? &*order.first_ : nullptr), ancestors_(order.ancestors_) {}

    const Order* order_;
    const Holder* first_;
    Ancestors ancestors_;
  };

  Order() = default;
  Order(const Heap& heap, Reporter* reporter, std::optional<Holder> first, Ancestors ancestors)
      : heap_(&heap), reporter_(reporter), first_(first), ancestors_(ancestors) {}

  [[nodiscard]] Iterator begin() const { return Iterator(*this); }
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
  [[nodiscard]] Holder holderOf(const Type& ancestor) const;

  const Heap* heap_ = nullptr;
  Reporter* reporter_ = nullptr;
  std::optional<Holder> first_;
  Ancestors ancestors_;
};

}  // namespace paralox
