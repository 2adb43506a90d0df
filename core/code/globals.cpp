#include "paralox/core/code/globals.hpp"

#include <algorithm>

namespace paralox {

Global& Globals::get(const Name& name, std::uint32_t version) {
  Name& pinned = names_.pin(name.text);
  if (version == 0) {
    if (pinned.global == 0) {
      globals_.push_back({.name = &pinned});
      pinned.global = static_cast<std::uint32_t>(globals_.size());
    }
    return globals_[pinned.global - 1];
  }
  if (version >= byVersion_.size()) byVersion_.resize(version + 1);
  if (byVersion_[version] == nullptr) {
    std::uint32_t& last = lastVersions_[&name];
    byVersion_[version] = &globals_.emplace_back(Global{.otherVersion = last, .name = &pinned});
    last = version;
  }
  return *byVersion_[version];
}

Global& Globals::partOf(Global& global, GlobalPart part) {
  if (part == GlobalPart::Value) return global;
  return types_.try_emplace({&global, part}, Global{.name = global.name}).first->second;
}

std::optional<std::uint32_t> Globals::visibleVersion(const Name& name) const {
  const Global* plain = find(name);
  std::optional<std::uint32_t> newest =
      plain != nullptr && !plain->value.isUnset() ? std::optional(0U) : std::nullopt;
  const auto last = lastVersions_.find(&name);
  for (std::uint32_t version = last != lastVersions_.end() ? last->second : 0; version != 0;
       version = byVersion_[version]->otherVersion) {
    if (!byVersion_[version]->value.isUnset()) newest = std::max(version, newest.value_or(0));
  }
  return newest;
}

void Globals::makeRoomToBind() {
  if (canBindQuickly()) return;
  const std::size_t used = hidden_.size();
  hidden_.resize(2 * used + 64);
  hiddenTop_ = hidden_.data() + used;
  hiddenEnd_ = hidden_.data() + hidden_.size();
}

void Globals::trace(Tracer& tracer) {
  for (Global& global : globals_) {
    tracer.visit(global.value);
    tracer.visit(global.builtIn);
    tracer.visit(global.generic);
  }
  for (auto& [key, type] : types_) tracer.visit(type.value);
  for (Hidden& each : hidden()) tracer.visit(each.value);
}

}  // namespace paralox
