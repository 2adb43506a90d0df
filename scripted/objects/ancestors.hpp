#pragma once

#include <span>

#include "paralox/core/runtime/type.hpp"
#include "paralox/scripted/script/hooks.hpp"

namespace paralox::scripted {

/// The orders of several parents, as the hook `order` sees them.
class AncestorMirrors final : public Subject {
 public:
  AncestorMirrors(std::span<const Types> orders, std::size_t maxMemory);

  [[nodiscard]] HostValue lines() const { return lines_; }
  [[nodiscard]] HostValue name(const HostValue& handle) const;
  /// What the hook returned, if that has each ancestor once.
  [[nodiscard]] std::optional<Types> orderIn(const Marshalled& list) const;

  std::string describe(std::uint32_t handle) override;
  [[nodiscard]] std::size_t maxMemory() const override { return maxMemory_; }

 private:
  Types ancestors_;  ///< By handle.
  HostValue::List lines_;
  std::size_t maxMemory_;
};

}  // namespace paralox::scripted
