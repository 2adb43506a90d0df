#pragma once

#include "console.hpp"
#include "request.hpp"

namespace paralox::cli {

// Each gives the exit status, and may throw `CommandError` or `VariantError`.
int runCommand(const Request& request, Console& console);
int compareCommand(const Request& request, Console& console);
int explainCommand(const Request& request, Console& console);
int replCommand(const Request& request, Console& console);
int testCommand(const Request& request, Console& console);
int variantsCommand(const Request& request, Console& console);

}  // namespace paralox::cli
