#pragma once

#include <string>

#include "paralox/tools/cli/course/packs.hpp"
#include "paralox/tools/cli/system/console.hpp"

namespace paralox::cli {

/// Reports on each exercise, its mutants included, and gives the exit status. If `strict`, a mutant that
/// passes is a flaw.
int verifyPack(const LoadedPack& loaded, bool strict, Console& console);

/// Shows any flaws and then throws `CommandError`. It tries no mutants.
LoadedPack loadVerifiedPack(const std::string& path, Console& console);

}  // namespace paralox::cli
