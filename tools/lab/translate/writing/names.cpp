#include "paralox/tools/lab/translate/writing/names.hpp"

#include "paralox/tools/lab/translate/program/builtins.hpp"

namespace paralox::lab::translation {

Names::Names(const Program& program) {
  for (const Variable& each : program.variables) variables_.insert(each.name);
  for (const Member& each : program.members) members_.insert(each.name);
  for (const Class& each : program.classes) classes_.insert(each.name);
  for (const Expr& each : program.expressions) {
    const bool isOwnSend = each.kind == Expr::Kind::Send && builtinNamed(each.text) == nullptr;
    if (each.kind == Expr::Kind::Get || isOwnSend) members_.insert(each.text);
  }
  taken_ = variables_;
  taken_.insert(members_.begin(), members_.end());
}

std::string Names::fresh(const std::string& wanted) {
  std::string name = wanted;
  for (int number = 2; !taken_.insert(name).second; ++number) name = wanted + std::to_string(number);
  return name;
}

const std::string& Names::renamed(const std::string& name, std::string base) {
  std::string& known = renamed_[{name, base}];
  if (known.empty()) {
    do base += '_';
    while (!taken_.insert(base).second);
    known = std::move(base);
  }
  return known;
}

}  // namespace paralox::lab::translation
