#pragma once

#include <string>

#include "../console.hpp"
#include "packs.hpp"

namespace paralox::cli {

/// Reports on each exercise, its mutants included, and gives the exit status. If `strict`, a mutant that
/// passes is a flaw.
int verifyPack(const LoadedPack& loaded, bool strict, Console& console);

/// Shows any flaws and then throws `CommandError`. It tries no mutants.
LoadedPack loadVerifiedPack(const std::string& path, Console& console);

}  // namespace paralox::cli
