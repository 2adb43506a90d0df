#pragma once

#include <map>
#include <tuple>

#include "paralox/tools/lab/translate/program/namesakes.hpp"

namespace paralox::lab::translation {

/// Tells whether a read surely finds its member, in a language whose objects get their fields by assignment.
/// Where it can't tell, it says no, which only makes the translation more careful.
class Presence {
 public:
  /// `keepsPrivate` is false for a language whose translation drops `private`.
  explicit Presence(bool keepsPrivate) : keepsPrivate_(keepsPrivate) {}

  /// `where` is the function in which the read is written.
  bool isSure(const Expr& read, const Function& where);

 private:
  /// What a class or its instances have under one name.
  struct Holding {
    Namesakes members;
    bool isSure;
  };
  const Holding& holding(const Receiver& receiver, const std::string& name);
  bool instancesHave(const Class& type, const std::string& name, const Namesakes& members);

  bool keepsPrivate_;
  // Each pass of the inference asks about every read again.
  std::map<std::tuple<const Class*, bool, std::string>, Holding> holdings_;
  std::map<const Class*, bool> seenHalfMade_;
};

}  // namespace paralox::lab::translation
