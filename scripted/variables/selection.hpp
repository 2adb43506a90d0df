#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "paralox/core/binding/scope_model.hpp"
#include "paralox/core/host/host.hpp"

namespace paralox::scripted {

/// Such as "assign".
std::string_view wordFor(scoping::Mention::Kind kind);

/// Some mentions of a program. It copies none, but keeps a stretch of the compiler's index for each kind. So
/// a hook can count the mentions of a name for every name, and compiling still takes about linear time.
class Selection {
 public:
  using Finder = std::function<scoping::Mentions(scoping::Mention::Kind)>;

  /// `kinds` is as a hook gives it: a word, a list of words, or nil for all. Throws `Misuse`.
  Selection(const HostValue& kinds, const Finder& find);

  [[nodiscard]] std::size_t count() const;
  /// Null if it is empty.
  [[nodiscard]] const scoping::Mention* first() const;
  [[nodiscard]] const scoping::Mention* last() const;
  /// In the order of the source.
  [[nodiscard]] std::vector<const scoping::Mention*> all() const;
  [[nodiscard]] Selection before(const scoping::Mention& mention) const;

 private:
  Selection() = default;

  std::vector<scoping::Mentions> stretches_;  ///< None is empty.
};

}  // namespace paralox::scripted
