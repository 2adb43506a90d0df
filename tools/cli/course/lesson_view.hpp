#pragma once

#include <string>
#include <string_view>

#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::cli {

/// Markdown is meant to be read as it is, so this only sets off its headings and its code.
std::string renderLesson(std::string_view markdown, const lab::Screen& screen);

/// Each line made safe for a terminal, with spaces for tabs, after an indent.
std::string renderListing(std::string_view text, std::size_t indent);

}  // namespace paralox::cli
