#include "paralox/tools/cli/models/model_files.hpp"

#include <map>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/move.hpp>

#include "paralox/embed/file_importer.hpp"
#include "paralox/scripted/scripted.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/models/plugins.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/run/catalog.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

bool isScript(std::string_view path) { return path.ends_with(".lox"); }

bool isSameFile(const fs::path& one, const fs::path& other) {
  std::error_code missing;
  return fs::equivalent(one, other, missing);
}

bool hasModel(const Catalog& catalog, std::string_view name) {
  return ranges::any_of(catalog.models(), [&](const auto& model) { return model->name == name; });
}

/// Whether a spec in a test file in `folder` is the command line's `given`, with its file spelled otherwise.
bool meansTheSame(std::string_view listed, const fs::path& folder, std::string_view given) {
  const std::string_view listedFile = modelFileOf(listed);
  const std::string_view givenFile = modelFileOf(given);
  if (givenFile.empty() || listed.substr(listedFile.size()) != given.substr(givenFile.size())) return false;
  return isScript(givenFile) ? isSameFile(folder / listedFile, givenFile)
                             : fs::path(listedFile).filename() == fs::path(givenFile).filename();
}

ModelInfo loadScript(const std::string& name, const fs::path& folder) {
  const FileImporter importer = FileImporter::forProgram(folder / name);
  RunOptions limits = kHookLimits;
  limits.importer = &importer;
  return scriptedModel(name, readProgram(folder / name), standardCatalog(), limits);
}

}  // namespace

Catalog commandLineCatalog(const std::vector<std::string>& specs) {
  Catalog catalog = standardCatalog();
  // Plug-ins come first, since one may start the process afresh.
  for (const bool scripts : {false, true}) {
    for (const std::string& spec : specs) {
      const std::string file(modelFileOf(spec));
      if (file.empty() || isScript(file) != scripts || hasModel(catalog, file)) continue;
      catalog.add(scripts ? loadScript(file, {}) : loadPlugin(file));
    }
  }
  return catalogFor(catalog, {});
}

Catalog catalogFor(const Catalog& catalog, const fs::path& folder) {
  return catalog.withLoader([folder](const std::string& path) {
    if (!isScript(path)) {
      throw VariantError("'" + path +
                         "' is not a .lox model, and native code loads only from the command line. If you "
                         "trust it, give it to --as.");
    }
    try {
      return loadScript(path, folder);
    } catch (const CommandError& unreadable) {
      throw VariantError(unreadable.what());
    }
  });
}

Catalog rereadingScripts(const Catalog& catalog) {
  Catalog others;
  for (const auto& model : catalog.models()) {
    if (!isScript(model->name)) others.add(*model);
  }
  return catalogFor(others, {});
}

TestSetting settingForTest(const std::string& path, std::string_view source, const Catalog& catalog,
                           std::vector<std::string> specs) {
  const fs::path folder = fs::path(path).parent_path();
  TestSetting setting{catalogFor(catalog, folder), std::move(specs)};
  if (ranges::all_of(setting.specs, &std::string_view::empty, modelFileOf)) return setting;

  const lab::SourceText lines(source);
  std::vector<std::string> listed = lab::declaredVariants(lines);
  ranges::move(lab::listedVariants(lines), std::back_inserter(listed));
  std::map<std::string, std::string> givenFiles;
  for (std::string& spec : setting.specs) {
    const auto match =
        ranges::find_if(listed, [&](const std::string& each) { return meansTheSame(each, folder, spec); });
    if (match == listed.end()) continue;
    const std::string given(modelFileOf(spec));
    const std::string file(modelFileOf(*match));
    // Two models can't take one name.
    const std::string& owner = givenFiles.emplace(file, hasModel(catalog, file) ? file : given).first->second;
    if (!isSameFile(owner, given)) continue;
    ModelInfo renamed = *catalog.parse(spec).model;
    renamed.name = file;
    setting.catalog.add(std::move(renamed));
    spec = *match;
  }
  return setting;
}

}  // namespace paralox::cli
