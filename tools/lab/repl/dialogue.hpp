#pragma once

#include <atomic>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/lab/repl/completion.hpp"
#include "paralox/tools/lab/repl/outline.hpp"
#include "paralox/tools/lab/run/transcript.hpp"

// The REPL without its terminal: it decides when the typed lines make a whole entry, and runs each entry
// under every variant. The command line adds line editing and signals.
namespace paralox::lab {

/// Gathers lines until they make an entry.
class EntryBuffer {
 public:
  /// Someone who types sees a syntax error at once, and starts again. Lines that were written in advance go
  /// on regardless, so they are gathered to the end of the broken statement, lest its body run on its own.
  enum class Lines { Typed, Prepared };

  explicit EntryBuffer(Lines lines = Lines::Typed) : lines_(lines) {}

  /// Takes a line without its ending, and gives the entry if that completes it. A blank line stands in
  /// for a last semicolon.
  std::optional<std::string> add(std::string_view line, std::size_t maxMemory = RunOptions{}.maxMemory);
  /// Whether a broken entry is waiting, and this line is no part of it. If so, `take` the entry before you
  /// add the line.
  [[nodiscard]] bool endsBefore(std::string_view line) const;
  /// Gives up what has been gathered so far.
  std::string take();
  [[nodiscard]] bool empty() const { return text_.empty(); }

 private:
  /// The text to parse in order to learn whether the entry is whole.
  [[nodiscard]] std::string trial(std::string_view ending = {}) const;

  Lines lines_;
  std::string text_;
  bool isBroken_ = false;
  Outline outline_;
  std::size_t parsedBytes_ = 0;  ///< The size of `text_` when it was last found unfinished.
};

/// A machine for each variant. Every entry runs on all of them, and their globals last.
class Dialogue {
 public:
  /// Input comes from `host`. A lone variant also prints to it, as it runs; several are recorded.
  Dialogue(const std::vector<Variant>& variants, Host& host, const Limits& limits);
  ~Dialogue();
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

  std::vector<Transcript> evaluate(std::string_view entry);
  /// Stops the running entry, and keeps it from the variants that it has not reached.
  /// Safe in a signal handler.
  void interrupt();
  [[nodiscard]] KnownNames knownNames() const;

 private:
  struct Member;

  Host& host_;
  std::vector<std::unique_ptr<Member>> members_;
  std::atomic<Session*> running_ = nullptr;
  std::atomic<bool> interrupted_ = false;
};

}  // namespace paralox::lab
