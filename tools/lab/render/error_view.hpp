#pragma once

#include <string>
#include <string_view>

#include "paralox/core/session.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::lab {

/// The failure's message. If a limit ended the run, it also names the option that raises the limit.
std::string messageWithAdvice(const Failure& failure);

/// The errors of a run in the book's form, which other programs read. Empty if there are none.
std::string renderErrors(const Outcome& outcome);

/// The same for a person: under each message, its source line with a caret.
std::string renderErrorsWithExcerpts(const Outcome& outcome, std::string_view source, const Screen& screen);

}  // namespace paralox::lab
