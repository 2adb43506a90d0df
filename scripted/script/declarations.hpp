#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "paralox/core/sandbox.hpp"
#include "paralox/scripted/script/script.hpp"

namespace paralox::scripted {

/// What a script's top level says about its model.
struct Declared {
  std::optional<Variant> base;
  std::string meaning;
  std::vector<Rule> rules;
  /// The rules that the script declared itself. Each hides a rule of the base that has its name.
  std::set<std::string> ownRules;
  std::vector<std::string> modifiers;
  std::vector<std::string> switches;
};

/// The functions through which it says that: `base`, `about`, `rule` and the rest.
class Declarations : public Declared {
 public:
  /// A rule that `settings` lacks has its default.
  Declarations(const Script& script, Settings settings) : script_(script), settings_(std::move(settings)) {}

  void offerTo(Sandbox& sandbox);
  /// The top level has run, so nothing more can be declared.
  void close() { isOpen_ = false; }

 private:
  void requireOpen(const char* function) const;
  void declareBase(const std::string& spec);
  void declareRule(Rule rule);
  [[nodiscard]] std::string setting(const std::string& name) const;

  const Script& script_;
  Settings settings_;
  bool isOpen_ = true;
};

/// A host function's argument, or else an error that names the function.
template <class Type>
const Type& expect(const HostValue& value, const char* function, const char* what) {
  if (const Type* found = value.as<Type>()) return *found;
  throw RuntimeError(std::string("'") + function + "' expects " + what + ".");
}

}  // namespace paralox::scripted
