#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <set>
#include <string>
#include <vector>

#include "paralox/scripted/declarations.hpp"
#include "paralox/scripted/mirrors.hpp"

namespace paralox::scripted {

enum class Hook : std::uint8_t {
  Order,
  Lookup,
  Next,
  Choose,
  Bind,
  Write,
  Define,
  Construct,
  Missing,
  Reflect
};

struct Script {
  FileName file;
  std::string source;
  Catalog bases;
  RunOptions limits;
};

/// A script's hooks under one choice of settings. Any thread may call them.
class Hooks {
 public:
  /// Throws `VariantError` if the script does not compile or its top level fails.
  Hooks(std::shared_ptr<const Script> script, Settings settings);
  ~Hooks();
  Hooks(const Hooks&) = delete;
  Hooks& operator=(const Hooks&) = delete;

  [[nodiscard]] const Variant& base() const { return base_; }
  [[nodiscard]] const std::string& meaning() const { return meaning_; }
  [[nodiscard]] const std::vector<Rule>& rules() const { return rules_; }
  [[nodiscard]] const std::set<std::string>& ownRules() const { return ownRules_; }
  [[nodiscard]] const std::vector<std::string>& modifiers() const { return modifiers_; }
  [[nodiscard]] const Library& library() const { return library_; }
  [[nodiscard]] bool has(Hook hook) const { return spanOf(hook).line != 0; }

  /// What the hook returned. These throw `RuntimeError` if it fails, or refuses the program.
  Marshalled ask(Hook hook, Mirrors& mirrors);
  /// A handle is an index into `ancestors`, which this fills.
  Marshalled askOrder(std::span<const Types> orders, Types& ancestors, const RunOptions& limits);

  /// Such as "the hook bind()".
  static std::string titleOf(Hook hook);
  /// An error at the hook's own line.
  [[noreturn]] void blame(Hook hook, const std::string& problem) const;

 private:
  class Runner;

  [[nodiscard]] const Span& spanOf(Hook hook) const { return spans_[static_cast<std::size_t>(hook)]; }
  /// A runner that keeps to the run's limit on memory, as well as to the script's own.
  std::unique_ptr<Runner> borrow(const RunOptions& limits);
  Marshalled run(Hook hook, std::unique_ptr<Runner> runner, Query* query);

  std::shared_ptr<const Script> script_;
  Settings settings_;
  Variant base_;
  std::string meaning_;
  std::vector<Rule> rules_;
  std::set<std::string> ownRules_;
  std::vector<std::string> modifiers_;
  Library library_;
  std::array<Span, static_cast<std::size_t>(Hook::Reflect) + 1> spans_{};

  /// A hook's query can run the hook `order`, and a runner does one thing at a time, so there are several.
  std::vector<std::unique_ptr<Runner>> idle_;
  std::mutex mutex_;
};

}  // namespace paralox::scripted
