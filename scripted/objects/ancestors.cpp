#include "paralox/scripted/objects/ancestors.hpp"

#include <unordered_map>

namespace paralox::scripted {

AncestorMirrors::AncestorMirrors(std::span<const Types> orders, std::size_t maxMemory)
    : maxMemory_(maxMemory) {
  std::unordered_map<const Type*, std::size_t> handles;
  for (const Types& order : orders) {
    HostValue::List line;
    for (Type* type : order) {
      const auto [entry, isNew] = handles.try_emplace(type, ancestors_.size());
      if (isNew) ancestors_.push_back(type);
      line.emplace_back(static_cast<double>(entry->second));
    }
    lines_.emplace_back(std::move(line));
  }
}

HostValue AncestorMirrors::name(const HostValue& handle) const {
  const Name* name = ancestors_[indexFrom(handle, ancestors_.size())]->name;
  return name != nullptr ? HostValue(name->text) : HostValue();
}

std::string AncestorMirrors::describe(std::uint32_t handle) {
  const Name* name = handle < ancestors_.size() ? ancestors_[handle]->name : nullptr;
  return name != nullptr ? "<ancestor " + name->text + ">" : "<ancestor>";
}

std::optional<Types> AncestorMirrors::orderIn(const Marshalled& list) const {
  const Marshalled::Node& whole = list.nodes.front();
  if (whole.sort != Marshalled::Sort::List || whole.parts.size() != ancestors_.size()) return std::nullopt;
  Types left = ancestors_;
  Types merged;
  for (const std::uint32_t part : whole.parts) {
    const Marshalled::Node& node = list.nodes[part];
    if (node.sort != Marshalled::Sort::Handle || node.number >= left.size() || left[node.number] == nullptr)
      return std::nullopt;
    merged.push_back(std::exchange(left[node.number], nullptr));
  }
  return merged;
}

}  // namespace paralox::scripted
