#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "paralox/core/heap/record.hpp"

namespace paralox {

/// "Outside" is any receiver but `this`. A read that is only for a call does not count.
enum MemberUse : std::uint8_t { kReadOutside = 1, kSetOutside = 2, kSetOnThis = 4 };

/// The name of a field, method or word. There is one for each text, so they compare by address.
struct Name final : Record {
  explicit Name(std::string_view characters) : text(characters) {}
  void trace(Tracer& /*tracer*/) override {}
  void prune() override { validity.prune(); }

  const std::string text;
  /// Killed when the top level's generic function of this name gains a method, when `isPlain` or `uses`
  /// changes, and when a global that `isRead` does.
  Validity validity;
  // Names count towards the limit on memory, so the flags are packed.
  bool isPlain = true;        ///< No loaded code has a member of this name that is a `var` or has a modifier.
  std::uint8_t uses = 0;      ///< A `MemberUse` for each way in which loaded code uses a member of this name.
  bool isTyped : 1 = false;   ///< It is among the `typedNames` of some loaded code.
  bool isUnique : 1 = false;  ///< It is for one declaration, and its text does not lead to it.
  bool isRead : 1 = false;    ///< A model has looked at the global of this name.
  bool pinned : 1 = false;    ///< Code refers to it, so it lives as long as the machine.
  std::uint32_t global = 0;   ///< For `Globals`: the number, from 1, of the one that is found by this name.
};

}  // namespace paralox
