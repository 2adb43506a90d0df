#include "paralox/tools/lab/translate/writing/writer.hpp"

#include <algorithm>

#include "paralox/core/syntax/notes/notes.hpp"

namespace paralox::lab::translation {
namespace {

/// Of the modifiers that a model may declare, these are the ones that some language has.
constexpr std::string_view kQualifiers = "before after around";

bool isOperator(const std::string& name) { return !name.empty() && !isWordCharacter(name.front()); }

}  // namespace

Writer::Writer(const Program& source, const Dialect& language)
    : program(source),
      dialect(language),
      names(source),
      current(&source.script()),
      book_(language.phrasebook) {}

std::string Writer::write() {
  noteFacts();
  check();
  return finished(file());
}

void Writer::noteFacts() {
  const Type& printed = program.printed;
  const std::initializer_list<std::pair<const char*, Kinds>> shown{{"nil", kNil},
                                                                   {"bool", kBool},
                                                                   {"number", kNumber},
                                                                   {"fraction", kFraction | kMinusZero},
                                                                   {"list", kList},
                                                                   {"map", kMap},
                                                                   {"nests", kList | kMap},
                                                                   {"function", kFunction},
                                                                   {"object", kObject},
                                                                   {"class", kClass},
                                                                   {"pointers", kObject | kList | kMap}};
  for (const auto& [fact, kinds] : shown) {
    if (printed.may(kinds)) facts.insert(fact);
  }
  for (const Expr& each : program.expressions) {
    // An index out of range is a failure in Lox. Only a program that goes on after one needs the check.
    if (isBuiltin(each, "attempt")) facts.insert("attempts");
    if (each.type.may(kMap)) facts.insert("maps");
  }
  for (const auto* some : {&printed.instances, &printed.classes}) {
    for (const Class* each : *some) {
      if (each->variable == nullptr) continue;
      std::string name = nameOf(*each->variable);
      if (name == each->name) continue;
      facts.insert("renamed");
      if (name.erase(name.find_last_not_of('_') + 1) == each->name) continue;
      refuse(
          each->line,
          fmt::format("{} can't name a class '{}', so it would print otherwise.", dialect.title, each->name),
          "Give it a name that starts with a capital letter.");
    }
  }
}

void Writer::check() {
  for (const Function& each : program.functions) {
    if (!each.qualifier.empty() && !hasWord(kQualifiers, each.qualifier)) {
      const std::string note = notes::noteOnModifier(each.qualifier, {});
      refuse(each.line, fmt::format("Lox has no modifier '{}'.", each.qualifier),
             note.empty() ? "Remove it." : note);
    }
    if (!each.qualifier.empty() && !hasQualifiers())
      lacks(each.line, fmt::format("modifier '{}'", each.qualifier), "Call the other method from this one.");
    if (each.variable != nullptr && isOperator(each.name) && !hasOperatorFunctions())
      lacks(each.line, "operators outside classes", "Make it a method of its left operand.");
    if (each.variable != nullptr && each.isAccessor())
      lacks(each.line, "getters or setters outside classes", "Move it into its class.");
  }
  for (const Expr& each : program.expressions) {
    if (!isBuiltin(each, "Map")) continue;
    const Type keys = typeIn(&each.keys);
    if (!tryPhrase("keyed", {{{}, keys}})) {
      refuse(each.line,
             fmt::format("A key of this map can be {}, which {} does not tell apart as Lox does.",
                         kindsInWords(keys.kinds), dialect.title),
             "Use strings, numbers or objects as keys.");
    }
  }
}

void Writer::lacks(std::uint32_t line, std::string_view what, std::string cure) const {
  refuse(line, fmt::format("{} has no {}.", dialect.title, what), std::move(cure));
}

std::string Writer::spelled(const std::string& name, bool isReserved) {
  if (isSpecial(name)) return names.renamed(name, name.starts_with('_') ? "x" + name : name);
  return isReserved || hasWord(dialect.keywords, name) ? names.renamed(name, name) : name;
}

std::string Writer::nameOf(const Variable& variable) {
  return spelled(variable.name, hasWord(dialect.reservedVariables, variable.name));
}

std::string Writer::memberName(const std::string& name) {
  return isOperator(name) ? name : spelled(name, hasWord(dialect.reservedMembers, name));
}

// The program's own names come first, so it is the helper that gives way.
std::string Writer::helper(std::string_view name) {
  if (const auto known = helperNames_.find(name); known != helperNames_.end()) return known->second;
  const std::string own(name);
  const bool isTaken = (names.isVariable(own) && !hasWord(dialect.reservedVariables, own)) ||
                       (dialect.membersHideHelpers && names.isMember(own));
  std::string given = helperNames_[own] = isTaken && dialect.helperPrefix.empty() ? names.fresh(own) : own;
  withHelperNames(textOf(*book_.helper(name), facts), [this](std::string_view used) { return helper(used); });
  return given;
}

std::string Writer::helpers() {
  if (!program.showsHelpers) return {};
  Texts used;
  for (const Phrasebook::Helper& each : book_.helpers()) {
    if (!helperNames_.contains(each.name)) continue;
    used.push_back(
        withHelperNames(textOf(each, facts), [this](std::string_view name) { return helper(name); }));
  }
  return paragraphs(used);
}

bool Writer::isPrivateHere(const std::string& name) const {
  for (const Function* around = current; around != nullptr; around = around->outer) {
    if (around->home == nullptr) continue;
    for (const Member* member : membersNamed(*around->home, name)) {
      if (member->has(Modifier::Private)) return true;
    }
  }
  return false;
}

bool Writer::setsVariablesLast(const Class& owner) {
  return std::any_of(owner.members.begin(), owner.members.end(), [&](const Member* member) {
    return member->value != nullptr && mentions(*member->value, [&](const Expr& use) {
             return use.variable == owner.variable || (isThis(use) && member->has(Modifier::Static));
           });
  });
}

void Writer::refuseModifiers(const Class& owner, std::initializer_list<Modifier> modifiers,
                             bool operatorsToo) const {
  for (const Member* member : owner.members) {
    if (operatorsToo && isOperator(member->name))
      lacks(member->line, "methods for operators", "Give the method a name, and call it.");
    for (const Modifier modifier : modifiers) {
      if (!member->has(modifier)) continue;
      lacks(member->line, modifier == Modifier::Right ? "'right' operators" : "getters or setters",
            "Write an ordinary method, and call it.");
    }
  }
}

}  // namespace paralox::lab::translation
