#pragma once

#include <map>

#include "paralox/tools/lab/translate/program/queries.hpp"

namespace paralox::lab::translation {

/// Tells whether a read surely finds its member, in a language whose objects get their fields by assignment.
/// Where it can't tell, it says no, which only makes the translation more careful.
class Presence {
 public:
  explicit Presence(const Program& program) : program_(program) {}

  /// `where` is the function in which the read is written.
  bool isSure(const Expr& read, const Function& where);

 private:
  bool instancesHave(const Class& type, const std::string& name);

  const Program& program_;
  std::map<std::pair<const Class*, std::string>, bool> known_;
};

}  // namespace paralox::lab::translation
