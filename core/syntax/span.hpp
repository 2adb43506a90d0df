#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

// Where something stands in the source. A run can hold code from several files, such as a program and a
// model's script, so a position says which. It owns that name, since errors and events outlive their machine.
namespace paralox {

/// A source file's name, which is cheap to copy. The main program has none: its messages say only `line 3`,
/// as the book's do.
class FileName {
 public:
  FileName() = default;
  explicit FileName(std::string name) : FileName(std::move(name), {}, 0) {}
  /// Of an imported file.
  FileName(std::string name, std::string source, std::uint32_t importedOn)
      : file_(std::make_shared<const File>(File{std::move(name), std::move(source), importedOn})) {}

  [[nodiscard]] bool isMain() const { return file_ == nullptr; }
  [[nodiscard]] std::string_view text() const { return isMain() ? std::string_view() : file_->name; }
  /// The line of the main program whose `import` led to this file, or 0.
  [[nodiscard]] std::uint32_t importedOn() const { return isMain() ? 0 : file_->importedOn; }
  [[nodiscard]] bool isImported() const { return importedOn() != 0; }
  /// An imported file's text as it was compiled, for views to quote. Whoever runs any other file has its
  /// text.
  [[nodiscard]] std::string_view source() const { return isMain() ? std::string_view() : file_->source; }
  bool operator==(const FileName& other) const { return text() == other.text(); }

 private:
  struct File {
    std::string name;
    std::string source;
    std::uint32_t importedOn;
  };

  std::shared_ptr<const File> file_;
};

/// A stretch of source. Offsets count bytes of the text that `normalizeSource` returns.
struct Span {
  std::uint32_t line = 0;  ///< 0 if it is nowhere in particular.
  std::uint32_t offset = 0;
  std::uint32_t length = 0;
  FileName file = {};

  /// `line 3` in the main program, and otherwise `model.lox:3`, or `model.lox` if there is no line.
  [[nodiscard]] std::string place() const {
    if (file.isMain()) return "line " + std::to_string(line);
    return std::string(file.text()) + (line > 0 ? ":" + std::to_string(line) : "");
  }

  /// As `place`, where the reader knows which file is being run: only an imported one is named.
  [[nodiscard]] std::string shortPlace() const {
    return file.isImported() ? place() : "line " + std::to_string(line);
  }
  /// Its own line, or in an imported file the line of the `import` in the main program.
  [[nodiscard]] std::uint32_t mainLine() const { return file.isImported() ? file.importedOn() : line; }

  bool operator==(const Span&) const = default;
};

/// A span within a file that is understood. Tokens have these, as they are made and copied by the million.
struct Extent {
  std::uint32_t line = 0;
  std::uint32_t offset = 0;
  std::uint32_t length = 0;

  [[nodiscard]] Span in(FileName file) const { return {line, offset, length, std::move(file)}; }
};

}  // namespace paralox
