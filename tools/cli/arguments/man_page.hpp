#pragma once

#include <string>

namespace paralox::cli {

/// paralox(1) in roff, from the same tables as `--help` and `paralox variants`.
std::string manPage();

}  // namespace paralox::cli
