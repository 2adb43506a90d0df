#include "paralox/scripted/script/declarations.hpp"

#include <algorithm>

#include "paralox/core/syntax/lexer.hpp"

namespace paralox::scripted {
namespace {

constexpr const char* kRuleUsage = R"(a name, a question and a list of choices, each ["name", "meaning"])";

const std::string& specWord(const HostValue& value) {
  const auto& word = expect<std::string>(value, "rule", kRuleUsage);
  const auto isPlain = [](unsigned char c) {
    return c >= 0x80 || std::isalnum(c) != 0 || c == '-' || c == '_';
  };
  if (word.empty() || !std::all_of(word.begin(), word.end(), isPlain))
    throw RuntimeError("'" + word + "' can't be written in a spec. Use letters, digits, - and _.");
  return word;
}

Rule ruleFrom(std::span<const HostValue> arguments) {
  Rule rule{specWord(arguments[0]), expect<std::string>(arguments[1], "rule", kRuleUsage), {}};
  for (const HostValue& choice : expect<HostValue::List>(arguments[2], "rule", kRuleUsage)) {
    const auto& pair = expect<HostValue::List>(choice, "rule", kRuleUsage);
    const HostValue meaning = pair.size() == 2 ? pair[1] : HostValue();
    const auto& text = expect<std::string>(meaning, "rule", kRuleUsage);
    rule.choices.push_back({specWord(pair[0]), text});
  }
  if (rule.choices.empty()) throw RuntimeError("The rule '" + rule.name + "' has no choices.");
  return rule;
}

void requireIdentifier(const std::string& name) {
  std::vector<Diagnostic> none;
  const Token token = Lexer(name, none).next();
  if (token.kind != TokenKind::Identifier || token.text != name)
    throw RuntimeError("Can't export '" + name + "', which a program can't write as a variable's name.");
}

}  // namespace

void Declarations::requireOpen(const char* function) const {
  if (!isOpen_) throw RuntimeError(std::string("Call '") + function + "' at the top level, not in a hook.");
}

void Declarations::offerTo(Sandbox& sandbox) {
  const auto declare = [&](const char* name, std::size_t arity, auto body) {
    sandbox.define(name, arity, [this, name, body](std::span<const HostValue> arguments) -> HostValue {
      requireOpen(name);
      return body(arguments);
    });
  };
  declare("base", 1, [this](std::span<const HostValue> arguments) {
    declareBase(expect<std::string>(arguments[0], "base", "a spec, such as \"classes\""));
    return HostValue();
  });
  declare("about", 1, [this](std::span<const HostValue> arguments) {
    meaning = expect<std::string>(arguments[0], "about", "a string");
    return HostValue();
  });
  declare("modifier", 1, [this](std::span<const HostValue> arguments) {
    modifiers.push_back(expect<std::string>(arguments[0], "modifier", "a name, such as \"around\""));
    return HostValue();
  });
  declare("switch", 1, [this](std::span<const HostValue> arguments) {
    switches.push_back(expect<std::string>(arguments[0], "switch", "a name, such as \"layers\""));
    return HostValue();
  });
  sandbox.define("_declareExport", 1, [this](std::span<const HostValue> arguments) {
    requireOpen("export");
    requireIdentifier(expect<std::string>(arguments[0], "export", "a name and a value"));
    return HostValue();
  });
  declare("rule", 3, [this](std::span<const HostValue> arguments) {
    declareRule(ruleFrom(arguments));
    return setting(rules.back().name);
  });
  sandbox.define("setting", 1, [this](std::span<const HostValue> arguments) -> HostValue {
    return setting(expect<std::string>(arguments[0], "setting", "the name of a rule"));
  });
}

std::string Declarations::setting(const std::string& name) const {
  if (const auto given = settings_.find(name); given != settings_.end()) return given->second;
  const auto rule =
      std::find_if(rules.begin(), rules.end(), [&](const Rule& each) { return each.name == name; });
  if (rule == rules.end()) throw RuntimeError("The model has no rule '" + name + "'.");
  return rule->choices.front().name;
}

void Declarations::declareBase(const std::string& spec) {
  if (base) throw RuntimeError("The model has a base already.");
  try {
    base = script_.base ? *script_.base : script_.bases.parse(spec);
  } catch (const VariantError& error) {
    throw RuntimeError(error.what());
  }
  for (const Rule& rule : base->model->rules) {
    if (!ownRules.contains(rule.name)) rules.push_back(rule.defaultingTo(base->settings.at(rule.name)));
  }
}

// A base may gain rules in a later release, and a script that has used the name first must go on working.
void Declarations::declareRule(Rule rule) {
  if (!ownRules.insert(rule.name).second)
    throw RuntimeError("The model has a rule '" + rule.name + "' already.");
  std::erase_if(rules, [&](const Rule& hidden) { return hidden.name == rule.name; });
  rules.push_back(std::move(rule));
}

}  // namespace paralox::scripted
