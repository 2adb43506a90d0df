#include "paralox/tools/cli/files/program_search.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <iterator>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/count.hpp>
#include <set>

#include "paralox/core/imports/imports.hpp"
#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/testing/expectations.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

fs::path identityOf(const fs::path& path) {
  std::error_code ignored;
  return fs::canonical(path, ignored);
}

/// Gathers programs, each once. It follows links to folders, but enters no folder twice.
class ProgramSearch {
 public:
  explicit ProgramSearch(const std::vector<std::string>& excluded) : excluded_(excluded) {}

  void addFile(const fs::path& path) {
    // A link to a file is a program of its own, since other models may lie beside it.
    if (seen_.insert(identityOf(fs::absolute(path).parent_path()) / path.filename()).second)
      programs.push_back(path);
  }

  void addFolder(const fs::path& folder, const std::string& below = "") {
    if (!seen_.insert(identityOf(folder)).second) return;
    const std::set<fs::directory_entry> entries(fs::directory_iterator(folder), fs::directory_iterator{});
    for (const fs::directory_entry& entry : entries) {
      std::error_code dangling;
      const bool isFolder = entry.is_directory(dangling);
      const std::string name = entry.path().filename().string();
      // Emacs leaves locks and macOS leaves metadata, under the name of the file that they are about.
      if (!isFolder &&
          (entry.path().extension() != ".lox" || name.starts_with(".#") || name.starts_with("._")))
        continue;
      const std::string inner = below + name + (isFolder ? "/" : "");
      if (ranges::any_of(excluded_,
                         [&](const std::string& part) { return inner.find(part) != std::string::npos; })) {
        hasExcluded = true;
      } else if (isFolder) {
        addFolder(entry.path(), inner);
      } else {
        addFile(entry.path());
      }
    }
  }

  std::vector<std::string> programs;
  bool hasExcluded = false;

 private:
  const std::vector<std::string>& excluded_;
  std::set<fs::path> seen_;
};

/// The files that serve the programs, and are none themselves: their models, and what they import, unless
/// that has expectations of its own.
std::set<fs::path> partsOf(const std::vector<std::string>& programs, const std::vector<std::string>& specs) {
  std::set<fs::path> parts;
  std::set<fs::path> imported;
  std::set<fs::path> tests;
  const auto add = [&](const fs::path& folder, const std::vector<std::string>& named) {
    for (const std::string& spec : named) {
      if (const std::string_view file = modelFileOf(spec); !file.empty())
        parts.insert(identityOf(folder / file));
    }
  };
  add({}, specs);
  for (const std::string& program : programs) {
    // A pipe can be read only once, and what is unreadable is reported when its turn comes.
    std::error_code ignored;
    if (program == "-" || !fs::is_regular_file(program, ignored) || access(program.c_str(), R_OK) != 0)
      continue;
    const std::string bytes = readProgram(program);
    const lab::SourceText source(bytes);
    add(fs::path(program).parent_path(), lab::declaredVariants(source));
    const fs::path identity = identityOf(program);
    for (const std::string& path : importedPaths(bytes))
      imported.insert(identityOf(identity.parent_path() / path));
    for (std::uint32_t line = 1; line <= source.lineCount(); ++line) {
      if (lab::expectationStart(source, line) != std::string_view::npos) tests.insert(identity);
    }
  }
  std::set_difference(imported.begin(), imported.end(), tests.begin(), tests.end(),
                      std::inserter(parts, parts.end()));
  parts.erase(fs::path());  // The empty path stands for every file that is missing.
  return parts;
}

}  // namespace

std::vector<std::string> findPrograms(const std::vector<std::string>& paths,
                                      const std::vector<std::string>& excluded,
                                      const std::vector<std::string>& specs) {
  ProgramSearch search(excluded);
  for (const std::string& path : paths) {
    std::error_code error;
    if (path == "-" || !fs::is_directory(path, error)) {
      if (error) failToRead(path, error);
      search.addFile(path);
      continue;
    }
    try {
      search.addFolder(path);
    } catch (const fs::filesystem_error& failure) {
      failToRead(failure.path1().empty() ? path : failure.path1().string(), failure.code());
    }
  }
  std::vector<std::string> programs = std::move(search.programs);
  if (programs == paths) return programs;
  const std::set<fs::path> parts = partsOf(programs, specs);
  std::erase_if(programs, [&](const std::string& program) {
    return !parts.empty() && parts.contains(identityOf(program)) && ranges::count(paths, program) == 0;
  });
  if (!programs.empty()) return programs;
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const std::string& path : paths) names.push_back("'" + path + "'");
  throw CommandError(kUnreadable, "There are no .lox files in " + lab::listed(names, "or") +
                                      (search.hasExcluded ? ", apart from what --exclude leaves out." : "."));
}

}  // namespace paralox::cli
