#pragma once

#include <histedit.h>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "paralox/tools/cli/system/console.hpp"
#include "paralox/tools/lab/repl/completion.hpp"

namespace paralox::cli {

/// Reads lines from the terminal with libedit, with completion and a history that lasts between runs.
class LineEditor {
 public:
  using Completer = std::function<lab::Completion(std::string_view typed)>;

  LineEditor(Console& console, Completer completer);
  LineEditor(const LineEditor&) = delete;
  LineEditor& operator=(const LineEditor&) = delete;

  /// As `Console::readLine`, which also throws `Halt` on Ctrl-C.
  std::optional<std::string> readLine(std::string prompt);
  void remember(const std::string& entry);

 private:
  static LineEditor& owner(EditLine* editor);
  unsigned char completeName();
  unsigned char dropLine();

  Console& console_;
  Completer completer_;
  std::string prompt_;
  bool dropped_ = false;
  std::filesystem::path historyFile_;
  std::unique_ptr<History, void (*)(History*)> history_;
  std::unique_ptr<EditLine, void (*)(EditLine*)> editor_;
};

}  // namespace paralox::cli
