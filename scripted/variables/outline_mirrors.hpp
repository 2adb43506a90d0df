#pragma once

#include <unordered_map>
#include <variant>
#include <vector>

#include "paralox/scripted/script/subject.hpp"
#include "paralox/scripted/variables/selection.hpp"

namespace paralox::scripted {

/// One question of the compiler's as a hook sees it: a mention, and from there the outline of the source.
class OutlineMirrors final : public Subject {
 public:
  /// `capture` is for the hook of that name.
  explicit OutlineMirrors(scoping::Question& question, const scoping::Capture* capture = nullptr);

  /// Empty unless the handle is a scope's or a mention's.
  [[nodiscard]] scoping::Meaning meaningAt(std::size_t handle) const;

  std::string describe(std::uint32_t handle) override;
  [[nodiscard]] std::size_t maxMemory() const override { return question_.maxMemory(); }
  void log(std::string_view text) override { question_.log(text); }
  void spend(std::uint64_t steps) override { question_.spend(steps); }

  // The primitives of prelude.lox.
  HostValue mentionFacts(Given arguments);
  HostValue isBefore(Given arguments);
  HostValue isInside(Given arguments);
  HostValue isBuiltIn(Given arguments);
  HostValue because(Given arguments);
  HostValue scopeFacts(Given arguments);
  HostValue captureFacts(Given arguments);
  HostValue selectInScope(Given arguments);
  HostValue selectOfCaptured(Given arguments);
  HostValue selectBefore(Given arguments);
  HostValue count(Given arguments);
  HostValue first(Given arguments);
  HostValue last(Given arguments);
  HostValue all(Given arguments);

 private:
  /// What a handle stands for. A capture stands for its variable.
  using Entry =
      std::variant<const scoping::Mention*, const scoping::Scope*, const scoping::Capture*, Selection>;

  /// The same handle each time, or nil for null.
  template <class Thing>
  HostValue mirror(const Thing* thing);
  HostValue mirror(Selection selection);
  template <class Thing>
  const Thing& at(const HostValue& handle) const;
  [[nodiscard]] const scoping::Mention& mentionAt(const HostValue& handle) const;
  [[nodiscard]] const scoping::Capture& capture() const;

  scoping::Question& question_;
  const scoping::Capture* capture_;
  std::vector<Entry> entries_;  ///< The first is the mention that is asked about.
  std::unordered_map<const void*, std::size_t> handles_;
};

}  // namespace paralox::scripted
