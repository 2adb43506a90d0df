#pragma once

#include <string>
#include <string_view>

#include "paralox/core/session.hpp"
#include "paralox/tools/lab/render/screen.hpp"

namespace paralox::lab {

/// If a limit ended the run, a sentence to follow the message, which names the option that raises the limit.
/// It is apart from the message because the playground and the course have no such options.
std::string_view adviceOn(const Failure& failure);
std::string messageWithAdvice(const Failure& failure);

/// The errors of a run in the book's form, which other programs read. Empty if there are none.
std::string renderErrors(const Outcome& outcome);

/// The same for a person: under each message, its source line with a caret.
std::string renderErrorsWithExcerpts(const Outcome& outcome, std::string_view source, const Screen& screen);

}  // namespace paralox::lab
