#include "paralox/core/vm/globals.hpp"

#include <algorithm>

namespace paralox {

std::optional<std::uint32_t> Globals::visibleVersion(const Name& name) const {
  const auto hasValue = [&](std::uint32_t version) {
    const Global* global = find(name, version);
    return global != nullptr && !global->value.isUnset();
  };
  std::optional<std::uint32_t> newest = hasValue(0) ? std::optional(0U) : std::nullopt;
  if (const auto versions = versions_.find(&name); versions != versions_.end()) {
    for (const std::uint32_t version : versions->second) {
      if (hasValue(version)) newest = std::max(version, newest.value_or(0));
    }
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
  for (Hidden& each : hidden()) tracer.visit(each.value);
}

}  // namespace paralox
