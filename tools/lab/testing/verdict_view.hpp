#pragma once

#include <string>
#include <string_view>

#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/testing/verdict.hpp"

namespace paralox::lab {

/// One line for a pass. A failure goes on with `-` before what was expected and `+` before what happened.
std::string renderVerdict(std::string_view path, const Verdict& verdict, const Screen& screen);

}  // namespace paralox::lab
