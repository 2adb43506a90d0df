#pragma once

#include <memory>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "paralox/core/model/query.hpp"

namespace paralox {

/// Lox functions with which a model in C++ can answer, where no other plan does what it wants at each call.
/// They run in the program's machine, and are specialized as those that a script's hooks return are.
///
/// Copies share one library, and any thread may use them.
class LoxCode {
 public:
  /// What a function can be given. For a slot it gets what that holds at each call, and for a holder the
  /// value.
  using Extra = std::variant<Slot, Holder, std::vector<Slot>, HostValue>;

  /// Runs the top level, which may call `switch(name)` and `export(name, value)`. `name` is for messages.
  /// Throws `VariantError`, with the line, if the source is at fault.
  LoxCode(std::string_view name, std::string_view source);

  /// For `Model::libraries`, which must list it.
  [[nodiscard]] const Library& library() const;

  /// The plan to call a top-level function. Its first parameter gets a list: the receiver, if one is given,
  /// and then the query's arguments or the value to write. The other parameters get the extras. Throws
  /// `std::invalid_argument` unless there is such a function with just so many parameters.
  [[nodiscard]] Plan run(Query& query, std::string_view function, const std::optional<Holder>& receiver,
                         const std::vector<Extra>& extras = {}) const;

 private:
  struct State;
  std::shared_ptr<State> state_;
};

}  // namespace paralox
