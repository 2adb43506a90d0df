#pragma once

#include <string>
#include <vector>

#include "paralox/tools/lab/blame/blame.hpp"
#include "paralox/tools/lab/render/document.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

namespace paralox::lab {

/// What the difference comes down to, in a sentence or two.
std::string describeRemedy(const Blame& blame);

/// One thing to say of where the runs part. All its text has been through `visible`.
struct Finding {
  std::string text;
  std::string code = {};
  std::vector<std::string> deeds = {};  ///< What each of the two runs did there, if it is about one place.
};
std::vector<Finding> findingsOf(const Blame& blame, const SourceText& source);

/// A section: where the runs part, what each did there, and the remedy.
void addBlame(Document& document, const Blame& blame, const SourceText& source);

}  // namespace paralox::lab
