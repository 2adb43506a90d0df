#pragma once

#include "paralox/scripted/script/subject.hpp"

// The hooks that say what objects mean. docs/lox-models.md describes each.
namespace paralox::scripted {

inline constexpr Hook kOrder{"order", "lines", 1, "_runOrder"};
inline constexpr Hook kLookup{"lookup", "ask", 1, "_runAsk"};
inline constexpr Hook kNext{"next", "ask", 1, "_runAsk"};
inline constexpr Hook kChoose{"choose", "ask, methods", 2, "_runChoose"};
inline constexpr Hook kBind{"bind", "ask, slot", 2, "_runBind"};
inline constexpr Hook kWrite{"write", "ask", 1, "_runAsk"};
inline constexpr Hook kDefine{"define", "ask", 1, "_runAsk"};
inline constexpr Hook kConstruct{"construct", "ask", 1, "_runAsk"};
inline constexpr Hook kMissing{"missing", "ask", 1, "_runAsk"};
inline constexpr Hook kReflect{"reflect", "ask", 1, "_runAsk"};
inline constexpr Hook kCall{"call", "ask", 1, "_runAsk", true};
inline constexpr Hook kDeclare{"declare", "ask", 1, "_runAsk", true};
inline constexpr Hook kInherit{"inherit", "ask", 1, "_runAsk", true};

HookFamily objectHooks();

}  // namespace paralox::scripted
