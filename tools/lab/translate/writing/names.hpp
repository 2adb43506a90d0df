#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "paralox/tools/lab/translate/program/program.hpp"

namespace paralox::lab::translation {

/// Hands out names that nothing in the program has.
class Names {
 public:
  explicit Names(const Program& program);

  /// `wanted` if it is free, and else that with a number.
  std::string fresh(const std::string& wanted);
  /// For a name that the target does not allow: `base` with underscores after it. It is the same each time.
  const std::string& renamed(const std::string& name, std::string base);

  [[nodiscard]] bool isVariable(const std::string& name) const { return variables_.contains(name); }
  [[nodiscard]] bool isMember(const std::string& name) const { return members_.contains(name); }
  [[nodiscard]] bool isClass(const std::string& name) const { return classes_.contains(name); }

 private:
  std::set<std::string> variables_;
  std::set<std::string> members_;
  std::set<std::string> classes_;
  std::set<std::string> taken_;
  std::map<std::pair<std::string, std::string>, std::string> renamed_;
};

}  // namespace paralox::lab::translation
