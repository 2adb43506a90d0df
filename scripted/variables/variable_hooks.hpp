#pragma once

#include "paralox/scripted/script/subject.hpp"

// The hooks that say what the names of variables mean. docs/scope-hooks.md describes each.
namespace paralox::scripted {

inline constexpr Hook kResolve{"resolve", "ask", 1, "_runMention", true};
inline constexpr Hook kLifetime{"lifetime", "ask", 1, "_runMention", true};
inline constexpr Hook kCapture{"capture", "ask", 1, "_runCapture", true};

HookFamily variableHooks();

}  // namespace paralox::scripted
