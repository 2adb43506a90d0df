#include "paralox/tools/cli/files/files.hpp"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <memory>
#include <range/v3/algorithm/count.hpp>
#include <vector>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

// Even if it were all CRLF, a file this long is over the engine's limit, which the engine then reports.
constexpr std::size_t kMostBytesRead = 2 * kMaxSourceBytes + 8;

std::string suggestNeighbour(const fs::path& missing) {
  std::vector<std::string> names;
  std::error_code ignored;
  const fs::path folder = missing.parent_path();
  for (const auto& entry : fs::directory_iterator(folder.empty() ? "." : folder, ignored)) {
    names.push_back(entry.path().filename().string());
  }
  const std::string name = missing.filename().string();
  std::erase(names, name);
  return lab::suggestionFor(ranges::count(names, name + ".lox") > 0 ? name + ".lox" : name, names);
}

}  // namespace

void failToRead(const std::string& path, std::error_code error) {
  std::string reason = error.message() + ".";
  if (error == std::errc::is_a_directory) reason = "It is a folder. Name one file in it.";
  if (error == std::errc::no_such_file_or_directory) reason += suggestNeighbour(path);
  throw CommandError(kUnreadable, "Can't read '" + path + "': " + reason);
}

std::string readProgram(const std::string& path) {
  const auto close = [](std::FILE* file) {
    if (file != stdin) std::fclose(file);
  };
  const std::unique_ptr<std::FILE, decltype(close)> file(path == "-" ? stdin : std::fopen(path.c_str(), "rb"),
                                                         close);
  if (!file) failToRead(path, {errno, std::generic_category()});

  std::string bytes;
  std::array<char, 16384> block;
  while (std::feof(file.get()) == 0 && bytes.size() < kMostBytesRead) {
    const std::size_t count = std::fread(block.data(), 1, block.size(), file.get());
    if (std::ferror(file.get()) != 0) failToRead(path, {errno, std::generic_category()});
    bytes.append(block.data(), count);
  }
  return bytes;
}

}  // namespace paralox::cli
