#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/objmodel/variant.hpp"

// Where specs that name a file get their models. Only `commandLineCatalog` loads native code.
namespace paralox::cli {

/// The built-in models, and those in the files that these specs name, which must be the command line's.
/// Throws `VariantError`, `CommandError` or `PluginHostNeeded`.
Catalog commandLineCatalog(const std::vector<std::string>& specs);

/// The same models. Any other file that a spec names must be a Lox model, and is sought from `folder`.
Catalog catalogFor(const Catalog& catalog, const std::filesystem::path& folder);

/// The same, but it reads each Lox model again, as that is now.
Catalog rereadingScripts(const Catalog& catalog);

/// What a test file is run with.
struct TestSetting {
  Catalog catalog;
  std::vector<std::string> specs;
};

/// The command line's specs, each with its file spelled as in the test's comments. Those name a Lox model by
/// its path from the test file, and a plug-in, which has no fixed place, by its file's name.
TestSetting settingForTest(const std::string& path, std::string_view source, const Catalog& catalog,
                           std::vector<std::string> specs);

}  // namespace paralox::cli
