#include "paralox/core/vm/plan.hpp"

namespace paralox {

Slot Holder::itself() const { return {*this, Slot::kItself}; }

std::optional<Slot> Holder::field(const Name& name) const {
  const auto index = shape_->findField(name);
  return index ? std::optional(Slot{*this, *index}) : std::nullopt;
}

std::vector<Slot> Holder::fields() const {
  std::vector<Slot> result;
  for (std::uint32_t i = 0; i < shape_->count; ++i) {
    if (shape_->slot(i).method == nullptr) result.push_back({*this, i});
  }
  return result;
}

std::optional<Slot> Holder::method(const Name& name) const {
  const auto indexes = shape_->findMethods(name);
  return indexes.empty() ? std::nullopt : std::optional(Slot{*this, indexes.front()});
}

boost::container::small_vector<Slot, 2> Holder::methods(const Name& name) const {
  if (kind() == Kind::Closure) return {itself()};  // A local generic with one method.
  boost::container::small_vector<Slot, 2> result;
  for (const std::uint32_t index : shape_->findMethods(name)) result.push_back({*this, index});
  return result;
}

}  // namespace paralox
