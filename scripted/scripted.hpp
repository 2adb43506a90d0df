#pragma once

#include <string>
#include <string_view>

#include "paralox/objmodel/variant.hpp"

namespace paralox {

/// For a script's top level, and for each call of a hook.
inline constexpr RunOptions kHookLimits{.maxSteps = 10'000'000, .maxMemory = std::size_t{256} << 20U};

/// The model that a Lox script describes, on a base from the catalog. `name` is for specs and messages.
/// Its imports, and a base that is a file, are read now, through `hookLimits.importer`, whose `main` is the
/// script. Throws `VariantError`, with the script's line, if the script is at fault.
ModelInfo scriptedModel(std::string name, std::string_view source, const Catalog& bases,
                        const RunOptions& hookLimits = kHookLimits);

}  // namespace paralox
