#include "paralox/core/model/plan.hpp"

#include "paralox/core/state/reporter.hpp"

namespace paralox {
namespace {

bool isVariable(const SlotInfo& slot) {
  return slot.method != nullptr && slot.method->function != nullptr && slot.method->function->isVariable;
}

}  // namespace

Slot Holder::itself() const { return {*this, Slot::kItself}; }

std::optional<Slot> Holder::field(const Name& name) const {
  const auto index = shape_->findField(name);
  // Few classes have a static variable, so only a find is worth telling.
  if (reporter_ != nullptr && (kind() == Kind::Object || index))
    reporter_->searched(value_, Event::Search::Sought::Field, name, index.has_value());
  return index ? std::optional(Slot{*this, *index}) : std::nullopt;
}

std::vector<Slot> Holder::slots() const {
  std::vector<Slot> result;
  for (std::uint32_t i = 0; i < shape_->count; ++i) result.push_back({*this, i});
  return result;
}

std::vector<Slot> Holder::fields() const {
  std::vector<Slot> result = slots();
  std::erase_if(result, [](const Slot& slot) { return slot.signature() != nullptr; });
  return result;
}

std::optional<Slot> Holder::method(const Name& name) const {
  const auto all = methods(name);
  return all.empty() ? std::nullopt : std::optional(all.front());
}

boost::container::small_vector<Slot, 2> Holder::methods(const Name& name) const {
  boost::container::small_vector<Slot, 2> result;
  if (kind() == Kind::Closure) result.push_back(itself());  // A local generic with one method.
  for (const std::uint32_t index : shape_->findMethods(name)) {
    if (!isVariable(shape_->slot(index))) result.push_back({*this, index});
  }
  // Most objects hold no methods of their own, and saying so each time would be noise.
  const bool isBare = kind() == Kind::Object && result.empty();
  if (reporter_ != nullptr && !isBare)
    reporter_->searched(value_, Event::Search::Sought::Method, name, !result.empty());
  return result;
}

boost::container::small_vector<Slot, 2> Holder::variables(const Name& name) const {
  boost::container::small_vector<Slot, 2> result;
  for (const std::uint32_t index : shape_->findMethods(name)) {
    if (isVariable(shape_->slot(index))) result.push_back({*this, index});
  }
  return result;
}

std::vector<Slot> Holder::variables() const {
  std::vector<Slot> result;
  for (std::uint32_t index = 0; index < shape_->count; ++index) {
    if (isVariable(shape_->slot(index))) result.push_back({*this, index});
  }
  return result;
}

}  // namespace paralox
