#include "paralox/tools/cli/system/line_editor.hpp"

#include <unistd.h>

#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <utility>

#include "paralox/tools/lab/render/grid.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

namespace fs = std::filesystem;

constexpr int kHistoryEntries = 1000;

/// Empty if there is no home to keep it in.
fs::path findHistoryFile() {
  const char* state = std::getenv("XDG_STATE_HOME");
  if (state != nullptr && *state != '\0') return fs::path(state) / "paralox/history";
  const char* home = std::getenv("HOME");
  return home != nullptr ? fs::path(home) / ".local/state/paralox/history" : fs::path();
}

EditLine* openEditor() {
  // libedit drops what the locale can't decode, and programs are UTF-8 whatever the locale is.
  if (std::setlocale(LC_CTYPE, "C.UTF-8") == nullptr) std::setlocale(LC_CTYPE, "");
  return el_init("paralox", stdin, stdout, stderr);
}

}  // namespace

LineEditor::LineEditor(Console& console, Completer completer)
    : console_(console),
      completer_(std::move(completer)),
      historyFile_(findHistoryFile()),
      history_(history_init(), history_end),
      editor_(openEditor(), el_end) {
  HistEvent event{};
  history(history_.get(), &event, H_SETSIZE, kHistoryEntries);
  history(history_.get(), &event, H_SETUNIQUE, 1);
  history(history_.get(), &event, H_LOAD, historyFile_.c_str());

  EditLine* editor = editor_.get();
  el_set(editor, EL_CLIENTDATA, this);
  el_set(editor, EL_EDITOR, "emacs");
  el_set(editor, EL_SIGNAL, 1);
  el_set(editor, EL_HIST, history, history_.get());
  const auto prompt = +[](EditLine* self) { return owner(self).prompt_.data(); };
  el_set(editor, EL_PROMPT, prompt);
  const auto complete = +[](EditLine* self, int /*key*/) { return owner(self).completeName(); };
  el_set(editor, EL_ADDFN, "complete-name", "Complete a name", complete);

  // While a line is edited, Ctrl-C is a key. As a signal it could come just before the read, and be missed.
  el_set(editor, EL_SETTY, "-d", "-intr", "intr=", nullptr);
  const auto drop = +[](EditLine* self, int /*key*/) { return owner(self).dropLine(); };
  el_set(editor, EL_ADDFN, "drop-line", "Give up the line", drop);

  const auto bind = [&](const char* key, const char* action) {
    el_set(editor, EL_BIND, key, action, nullptr);
  };
  bind("^C", "drop-line");
  bind("^I", "complete-name");
  bind("^R", "em-inc-search-prev");
  bind("^W", "ed-delete-prev-word");
  bind("\\e[1~", "ed-move-to-beg");
  bind("\\e[4~", "ed-move-to-end");
  bind("\\e[3~", "ed-delete-next-char");
  bind("\\e[1;5C", "em-next-word");
  bind("\\e[1;5D", "ed-prev-word");
  el_source(editor, nullptr);
}

std::optional<std::string> LineEditor::readLine(std::string prompt) {
  console_.flush();
  prompt_ = std::move(prompt);
  el_set(editor_.get(), EL_PREP_TERM, 1);  // Before the prompt, or a quick answer is echoed twice.
  int length = 0;
  const char* line = el_gets(editor_.get(), &length);
  if (std::exchange(dropped_, false) || (length < 0 && errno == EINTR))
    throw Halt(HaltCause::Interrupt, "Interrupted.");
  if (line == nullptr) return std::nullopt;
  return line;
}

void LineEditor::remember(const std::string& entry) {
  HistEvent event{};
  history(history_.get(), &event, H_ENTER, entry.c_str());
  // The history is a convenience, so a folder that can't be written is no reason to complain.
  std::error_code ignored;
  fs::create_directories(historyFile_.parent_path(), ignored);
  history(history_.get(), &event, H_SAVE, historyFile_.c_str());
}

LineEditor& LineEditor::owner(EditLine* editor) {
  void* data = nullptr;
  el_get(editor, EL_CLIENTDATA, &data);
  return *static_cast<LineEditor*>(data);
}

unsigned char LineEditor::dropLine() {
  dropped_ = true;
  const LineInfo* line = el_line(editor_.get());
  el_cursor(editor_.get(), static_cast<int>(line->lastchar - line->cursor));
  el_insertstr(editor_.get(), "^C");
  el_push(editor_.get(), "\n");
  return CC_REFRESH;
}

unsigned char LineEditor::completeName() {
  const LineInfo* line = el_line(editor_.get());
  const std::string typed(line->buffer, line->cursor);
  // With no name begun, a tab is spacing, as it is in pasted code.
  const bool isSpacing = typed.empty() || lab::trimmed(typed.substr(typed.size() - 1)).empty();
  const lab::Completion completion = isSpacing ? lab::Completion{{}, "  "} : completer_(typed);
  if (!completion.addition.empty()) {
    el_insertstr(editor_.get(), completion.addition.c_str());
    return CC_REFRESH;
  }
  if (completion.candidates.size() < 2) return CC_REFRESH_BEEP;

  std::string names;
  for (const std::string& name : completion.candidates) names += name + " ";
  std::fflush(stdout);
  console_.write("\n" + lab::renderParagraph(names, screenOf(STDOUT_FILENO), lab::Tone::Name));
  return CC_REDISPLAY;
}

}  // namespace paralox::cli
