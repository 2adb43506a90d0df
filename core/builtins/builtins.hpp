#pragma once

#include <span>
#include <string>

#include "paralox/core/code/builtin.hpp"
#include "paralox/core/vm/machine.hpp"

// The functions of the language that are written in C++. To add one, write it in the file of its subject, and
// give it an entry in the table at the end of that file:
//
//     Builtin{"twice", 1, {kANumber}, twice},                               // Correct on every tier.
//     Builtin{"twice", 1, {kANumber}, twice, kGivesNumber, Effects::None},  // Quicker in machine code.
namespace paralox {

/// The whole of a string, which takes steps to read.
std::string_view textIn(Machine& machine, Value text);
/// The offset of `part` in `text`, or `npos`. Unlike `std::string_view::find`, it takes linear time whatever
/// the two hold.
std::size_t findIn(std::string_view text, std::string_view part);
/// What `print` would show, which takes steps to write.
std::string shownText(Machine& machine, Value value);

std::span<const Builtin> collectionBuiltIns();
std::span<const Builtin> sortingBuiltIns();
std::span<const Builtin> textBuiltIns();
std::span<const Builtin> mathBuiltIns();
std::span<const Builtin> objectBuiltIns();
std::span<const Builtin> controlBuiltIns();
std::span<const Builtin> systemBuiltIns();
/// Those that every program has.
inline constexpr std::array kBuiltInTables{collectionBuiltIns, sortingBuiltIns, textBuiltIns,  mathBuiltIns,
                                           objectBuiltIns,     controlBuiltIns, systemBuiltIns};
/// Those that only the Lox code of `sort` sees.
std::span<const Builtin> sortingHelpers();

void installBuiltIns(Machine& machine);
/// Those that only a model's library sees.
void installLibraryBuiltIns(Machine& machine);
/// The value that a program calls. The built-in must outlive the machine.
Value newNative(Machine& machine, const Builtin& builtin);
void installBuiltIn(Machine& machine, const Name& name, Value value);

}  // namespace paralox
