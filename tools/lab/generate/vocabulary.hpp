#pragma once

#include <array>
#include <span>
#include <string_view>

namespace paralox::lab::synthesis {

/// The names for one kind of thing. There are few, so that declarations often meet.
using Pool = std::span<const std::string_view>;

template <class... Names>
constexpr std::array<std::string_view, sizeof...(Names)> poolOf(Names... names) {
  return {names...};
}

inline constexpr auto kClassNames = poolOf("A", "B", "C", "D", "E", "F");
inline constexpr auto kObjectNames = poolOf("a", "b", "c", "d", "e");
inline constexpr auto kVariableNames = poolOf("x", "y");
inline constexpr auto kFunctionNames = poolOf("f", "g", "h");
inline constexpr auto kMethodNames = poolOf("describe", "explain");
inline constexpr auto kFieldNames = poolOf("label", "note");
inline constexpr auto kObjectParameterNames = poolOf("p", "q");
inline constexpr auto kCountNames = poolOf("n", "m");
inline constexpr auto kLoopNames = poolOf("i", "j");
inline constexpr auto kMakerNames = poolOf("make");
inline constexpr auto kBlockNames = poolOf("block");
/// One of each sort: arithmetic, a comparison and its mirror image, and indexing.
inline constexpr auto kSigns = poolOf("+", "<", ">", "[]");

inline constexpr std::array<Pool, 9> kPools = {kClassNames,           kObjectNames, kVariableNames,
                                               kFunctionNames,        kMethodNames, kFieldNames,
                                               kObjectParameterNames, kCountNames,  kLoopNames};

}  // namespace paralox::lab::synthesis
