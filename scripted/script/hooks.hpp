#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "paralox/core/heap/value.hpp"
#include "paralox/scripted/script/declarations.hpp"

namespace paralox::scripted {

/// A script's hooks under one choice of settings. Any thread may call them.
class Hooks {
 public:
  /// Throws `VariantError` if the script does not compile or its top level fails.
  Hooks(std::shared_ptr<const Script> script, Settings settings);
  ~Hooks();
  Hooks(const Hooks&) = delete;
  Hooks& operator=(const Hooks&) = delete;

  [[nodiscard]] const Declared& declared() const { return declared_; }
  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] bool has(const Hook& hook) const { return spans_.contains(&hook); }
  /// Whether the script has this name after a dot.
  [[nodiscard]] bool mentions(std::string_view member) const;

  /// What the hook returned. Throws `Refusal` if it calls `error`, another `RuntimeError` if it fails, and
  /// `Halt` if it passes a limit. What a primitive throws, other than `Misuse`, comes through as it is.
  Marshalled ask(const Hook& hook, Subject& subject);
  /// An error at the hook's own line.
  [[noreturn]] void blame(const Hook& hook, const std::string& problem) const;

 private:
  class Runner;

  /// A runner that keeps to the run's limit on memory, as well as to the script's own.
  std::unique_ptr<Runner> borrow(std::size_t maxMemory);
  [[noreturn]] void fail(const Hook& hook, const Failure& failure, bool isRefusal, bool hasRunsLimit) const;

  std::shared_ptr<const Script> script_;
  Settings settings_;
  Declared declared_;
  Library library_;
  std::map<const Hook*, Span> spans_;

  /// A hook's question can lead to another hook, and a runner does one thing at a time, so there are several.
  std::vector<std::unique_ptr<Runner>> idle_;
  std::mutex mutex_;
};

/// Whether a hook returned just this: nil, true or false.
inline bool isJust(const Marshalled::Node& node, Value value) {
  return node.sort == Marshalled::Sort::Plain && node.number == value.bits();
}

}  // namespace paralox::scripted
