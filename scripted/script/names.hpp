#pragma once

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/scripted/script/script.hpp"

// The names that a script uses. The checks throw `VariantError`.
namespace paralox::scripted {

/// Whether any of the unit's code reads this global.
bool usesGlobal(const Unit& unit, std::string_view name);

/// The words in its calls of the form `modifier("word")`. The script may use those itself, and it must be
/// compiled before it can say so.
std::vector<std::string> modifiersSpelledIn(std::string_view source);

/// The script and the prelude share their globals.
void checkReservedNames(const Script& script, const Unit& unit);

/// A function that nothing uses, and whose name is nearly a hook's, was meant as that hook.
void checkSpelling(const Script& script, const Unit& unit);

}  // namespace paralox::scripted
