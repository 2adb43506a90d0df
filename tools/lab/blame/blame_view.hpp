#pragma once

#include <string>

#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

namespace paralox::lab {

/// What the difference comes down to, in a sentence or two.
std::string describeRemedy(const Blame& blame);

/// A section: where the runs part, what each did there, and the remedy.
void addBlame(Document& document, const Blame& blame, const SourceText& source);

}  // namespace paralox::lab
