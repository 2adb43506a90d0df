// Lox's `o.x` is one of three things in Ruby: the field `@x`, the message `o.x`, or the method as an object.
// A field can be reached from outside only through accessors, which the translation must add.

#include <algorithm>

#include "paralox/tools/lab/translate/dynamic/ruby.hpp"

namespace paralox::lab::translation {
namespace {

bool isPublicVariable(const Member* member) { return !member->isMethod && !member->has(Modifier::Private); }

std::string attribute(bool reads, bool writes) {
  return !writes ? "attr_reader" : !reads ? "attr_writer" : "attr_accessor";
}

}  // namespace

/// With modules, or a class that is opened again, which of two such members comes first depends on more than
/// the text of one class.
void RubyWriter::refuseClashes() {
  for (const Class& heir : program.classes) {
    const std::vector<const Class*>& parts = heir.parts;
    const bool isPlain = std::all_of(parts.begin(), parts.end(), [](const Class* part) {
      return part->parents.size() < 2 && (part->variable == nullptr || part->variable->classes.size() < 2);
    });
    for (const Class* part : isPlain ? std::vector<const Class*>() : parts) {
      for (const Member* member : part->members) {
        const Namesakes others(heir, member->name, member->has(Modifier::Static));
        const bool isField = others.hasField() || program.setFromOutside.contains(member->name);
        const bool isOpened = part->variable != nullptr && part->variable->classes.size() > 1;
        const bool clashes =
            !member->isMethod ? isOpened && part != part->variable->classes.front() &&
                                    (others.isAssigned || program.setFromOutside.contains(member->name))
            : others.hasAccessor ? others.hasMethod || others.variable != nullptr || (isOpened && isField)
                                 : others.hasField();
        if (!clashes) continue;
        refuse(member->line,
               fmt::format("'{}' names members of two kinds in a class that has modules or is opened again.",
                           member->name),
               "Rename one of them.");
      }
    }
  }
}

/// A class gets accessors for the fields that its methods assign, as far as other code uses those names. One
/// that is assigned from outside has them in each class on whose instances it is used.
void RubyWriter::planAccessors() {
  const auto add = [this](const Class& owner, const std::string& name) {
    const Namesakes members(owner, name, false);
    if (members.variable == nullptr && !members.hasAccessor) addOnce(assignedFields_[&owner], name);
  };
  for (const Class& owner : program.classes) {
    for (const std::string& name : owner.ownAssigned) add(owner, name);
  }
  std::set<std::pair<const Class*, std::string>> planned;
  std::set<const Expr*> targets;
  for (const Expr& use : program.expressions) {
    if (use.kind == E::Assign) targets.insert(use.operands[0]);
  }
  for (const Expr& use : program.expressions) {
    if ((use.kind != E::Get && use.kind != E::Send) || !program.setFromOutside.contains(use.text)) continue;
    if (use.kind == E::Get && isThis(use[0])) continue;
    for (const Receiver& each : receiversOf(use[0])) {
      const Namesakes members(*each.type, use.text, false);
      if (each.isClass || each.type->variable == nullptr || members.variable != nullptr ||
          members.hasAccessor || (members.hasMethod && !targets.contains(&use)))
        continue;
      if (!planned.emplace(each.type, use.text).second) continue;
      for (const Class* heir : each.type->heirs) {
        const Namesakes below(*heir, use.text, false);
        if (std::any_of(below.all.begin(), below.all.end(), [](const Member* member) {
              return member->isMethod ? member->function->isAccessor() : !isPublicVariable(member);
            })) {
          refuse(use.line,
                 fmt::format("{} needs accessors for '{}' in Ruby, which {} would inherit.", each.type->name,
                             use.text, heir->name),
                 fmt::format("Declare 'var {};' in {}.", use.text, each.type->name));
        }
      }
      add(*each.type->variable->classes.front(), use.text);
    }
  }
}

std::string RubyWriter::accessorsOf(const Class& owner) {
  std::map<std::string, Texts> byKind;
  const std::vector<const Class*>& parts = owner.parts;
  for (const std::string& name : assignedFields_[&owner]) {
    const bool isInherited = std::any_of(parts.begin(), parts.end(), [&](const Class* part) {
      return part->variable != owner.variable && part->variable->classes.size() == 1 &&
             holds(assignedFields_[part], name);
    });
    const bool reads = program.readFromOutside.contains(name) && !Namesakes(owner, name, false).hasMethod;
    const bool writes = program.setFromOutside.contains(name);
    if (!isInherited && (reads || writes)) byKind[attribute(reads, writes)].push_back(":" + memberName(name));
  }
  Texts all;
  for (const auto& [kind, fields] : byKind) all.push_back(kind + " " + joined(fields));
  return lines(all);
}

std::string RubyWriter::accessorsFor(const Member& variable) {
  bool reads = isPublicVariable(&variable);
  bool writes = reads;
  for (const Member* other : membersNamed(*variable.function->home, variable.name)) {
    if (other->isMethod && other->has(Modifier::Static) == variable.has(Modifier::Static))
      (other->has(Modifier::Set) ? writes : reads) = false;
  }
  const std::string name = memberName(variable.name);
  if (variable.has(Modifier::Static)) {
    return lines({reads ? fmt::format("def self.{0}; @@{0}; end", name) : "",
                  writes ? fmt::format("def self.{0}=(value); @@{0} = value; end", name) : ""});
  }
  return reads || writes ? attribute(reads, writes) + " :" + name : "";
}

unsigned RubyWriter::spellings(const Expr& node, const Receiver& each, bool isWrite) const {
  const Namesakes members(*each.type, node.text, each.isClass);
  const Function* method = methodAround(current);
  const Class* home = method != nullptr ? method->home : nullptr;
  const bool isBeside =
      each.isClass && std::any_of(members.all.begin(), members.all.end(), [&](const Member* member) {
        return !member->isMethod && member->function->home == home;
      });
  const bool isMethod = members.reader != nullptr && !members.reader->has(Modifier::Get);
  const bool isOwn = isThis(node[0]) || isBeside;
  if (!isWrite && isMethod && !members.hasField()) return kMethodObject;
  const bool meansAccessor = isWrite ? members.hasAccessor : members.reader != nullptr && !isMethod;
  if (!isOwn || (members.variable == nullptr && (meansAccessor || each.isClass))) return kMessage;
  // Plain accessors do just what the field would.
  const bool isUsedOutside = (isWrite ? program.setFromOutside : program.readFromOutside).contains(node.text);
  const bool hasPlainAccessors =
      (members.variable != nullptr || (members.isAssigned && isUsedOutside)) &&
      std::all_of(members.all.begin(), members.all.end(), [&](const Member* member) {
        return isPublicVariable(member) || (isWrite && member->isMethod && !member->function->isAccessor());
      });
  // `@@x` is sought from the class in which it is written.
  const bool isVisible =
      !each.isClass || (home != nullptr && Namesakes(*home, node.text, true).variable != nullptr);
  return (isVisible ? kField : 0U) | (hasPlainAccessors ? kMessage : 0U);
}

Code RubyWriter::member(const Expr& node, bool isWrite) {
  if (node[0].kind == E::Super && !current->has(Modifier::Get))
    lacks(node.line, "way to read through 'super' outside a getter", "Call the method.");
  if (node[0].kind == E::Super) return superCall(node);
  std::vector<Receiver> receivers = receiversOf(node[0]);
  // No method can be borrowed, so `this` is a class in a static one and nowhere else.
  std::erase_if(receivers, [&](const Receiver& each) {
    return isThis(node[0]) && each.isClass != node[0].variable->owner->has(Modifier::Static);
  });
  unsigned common = receivers.empty() ? kMessage : kField | kMessage | kMethodObject;
  bool isOnClass = false;
  for (const Receiver& each : receivers) {
    common &= spellings(node, each, isWrite);
    isOnClass = each.isClass;
  }
  const std::string name = memberName(node.text);
  if ((common & kField) != 0) return {(isOnClass ? "@@" : "@") + name};
  if ((common & kMessage) != 0) return {receiver(node[0]) + "." + name};
  if (common == 0) {
    refuse(
        node.line,
        fmt::format(
            "Which kind of member '{}' is depends on the object, and Ruby writes each kind in its own way.",
            node.text),
        "Give the fields, methods and getters different names.");
  }
  const bool mayBePrivate =
      !isThis(node[0]) && std::any_of(node.candidates.begin(), node.candidates.end(),
                                      [](const Function* each) { return each->has(Modifier::Private); });
  return {fmt::format("{}.{}method(:{})", receiver(node[0]), mayBePrivate ? "public_" : "", name)};
}

Code RubyWriter::store(const Expr& target, const Operand& source) {
  if (target.kind != E::Get) return Writer::store(target, source);
  return phrase("=", {{member(target, true)}, source}, target.line);
}

}  // namespace paralox::lab::translation
