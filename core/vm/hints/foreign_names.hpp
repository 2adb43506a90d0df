#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "paralox/core/heap/kind.hpp"

// Names that Python, JavaScript or Java have and Lox has not, with what to write instead. They are asked for
// only once a program has failed to find the name, so it is free to declare any of them.
namespace paralox {

std::optional<std::string> noteOnForeignVariable(std::string_view name);
/// `owner` is the kind of value that was asked for the member, with `String` for all text.
std::optional<std::string> noteOnForeignMember(Kind owner, std::string_view name);
/// For a built-in that other languages call with other arguments.
std::optional<std::string> noteOnForeignArguments(std::string_view builtIn);

}  // namespace paralox
