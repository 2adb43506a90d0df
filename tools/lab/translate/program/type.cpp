#include "paralox/tools/lab/translate/program/type.hpp"

#include <array>

namespace paralox::lab::translation {
namespace {

struct BuiltinType {
  std::string_view name;
  Kinds kinds;
  std::string_view inWords;
};
constexpr std::array<BuiltinType, 8> kBuiltinTypes{{{"Number", kNumber, "a number"},
                                                    {"String", kString, "a string"},
                                                    {"Bool", kBool, "a Bool"},
                                                    {"List", kList, "a list"},
                                                    {"Map", kMap, "a map"},
                                                    {"Function", kFunction, "a function"},
                                                    {"Class", kClass, "a class"},
                                                    {"Nil", kNil, "nil"}}};

}  // namespace

Kinds kindsNamed(std::string_view name) {
  for (const BuiltinType& type : kBuiltinTypes) {
    if (type.name == name) return type.kinds;
  }
  return name == "Any" ? kAnything : 0;
}

std::string kindsInWords(Kinds kinds) {
  if (kinds == 0 || (kinds & kDeclaredAny) != 0) return "a value of no known type";
  std::string words = (kinds & kObject) != 0 ? "an object" : "";
  for (const BuiltinType& type : kBuiltinTypes) {
    if ((kinds & type.kinds) != 0) words += (words.empty() ? "" : " or ") + std::string(type.inWords);
  }
  return words;
}

Slot& Slot::root() {
  Slot* top = this;
  while (top->mergedInto != nullptr) top = top->mergedInto;
  if (top != this) mergedInto = top;
  return *top;
}

Type typeIn(const Slot* slot) { return slot != nullptr ? slot->root().type : Type{}; }

}  // namespace paralox::lab::translation
