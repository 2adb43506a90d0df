#pragma once

#include <string>
#include <vector>

#include "paralox/core/observe/explanation.hpp"
#include "paralox/tools/lab/render/screen.hpp"
#include "paralox/tools/lab/render/source_text.hpp"

// `paralox explain` shows what the compiler decided: which declaration each name means, and what each
// closure captures.
namespace paralox::lab {

/// What a name can mean when the program does not declare it.
struct Background {
  std::vector<std::string> builtIns;
  bool methodsAreGeneric = false;
};

/// The source, and under each line what its names mean and what its functions capture.
std::string renderBindings(const Explanation& explanation, const SourceText& source,
                           const Background& background, const Screen& screen);

/// Each function's instructions, beside the lines that they come from.
std::string renderBytecode(const Explanation& explanation, const SourceText& source, const Screen& screen);

}  // namespace paralox::lab
