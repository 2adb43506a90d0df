#include "paralox/tools/cli/system/graphviz.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>

#include "paralox/tools/cli/status.hpp"

extern char** environ;  // NOLINT(readability-redundant-declaration): not every unistd.h has it.

namespace paralox::cli {
namespace {

constexpr int kUnavailable = 69;

struct CloseFile {
  void operator()(std::FILE* file) const { std::fclose(file); }
};
using File = std::unique_ptr<std::FILE, CloseFile>;

/// Nameless files, unlike pipes, never leave either process waiting for the other.
File temporaryFile(std::string_view content) {
  File file(std::tmpfile());
  if (!file || std::fwrite(content.data(), 1, content.size(), file.get()) != content.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw CommandError(kUnwritable,
                       std::string("Can't write a temporary file: ") + std::strerror(errno) + ".");
  }
  return file;
}

std::string contentOf(std::FILE* file) {
  std::rewind(file);
  std::string text;
  std::array<char, BUFSIZ> buffer{};
  while (const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), file))
    text.append(buffer.data(), count);
  return text;
}

pid_t startDot(std::FILE* input, std::FILE* output) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(output), STDOUT_FILENO);
  std::string program = "dot";
  std::string format = "-Tsvg";
  const std::array<char*, 3> arguments = {program.data(), format.data(), nullptr};
  pid_t child = 0;
  const int error = posix_spawnp(&child, program.c_str(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error == 0) return child;
  throw CommandError(kUnavailable, std::string("SVG needs Graphviz, and its 'dot' can't be run: ") +
                                       std::strerror(error) +
                                       ".\nInstall the package 'graphviz', or use --format dot.");
}

}  // namespace

std::string layOutAsSvg(std::string_view graph) {
  const File input = temporaryFile(graph);
  const File output = temporaryFile("");
  int status = 0;
  if (waitpid(startDot(input.get(), output.get()), &status, 0) < 0 || status != 0)
    throw CommandError(kUnavailable, "Graphviz's 'dot' failed. --format dot shows what it was given.");
  return contentOf(output.get());
}

}  // namespace paralox::cli
