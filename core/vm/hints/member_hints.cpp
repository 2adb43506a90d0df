// Why a member was not found, or a class or method got the wrong number of arguments.

#include <fmt/format.h>

#include "paralox/core/vm/hints/finders.hpp"
#include "paralox/core/vm/hints/foreign_names.hpp"

namespace paralox::hints {
namespace {

std::string hintForNilThis(const Machine& machine, const Frame& frame) {
  const Insn* call = callInstructionOf(frame.registers);
  const Span span = machine.program.spanOf(call);
  return fmt::format(
      "'this' is nil because {} was called{} without a receiver. Reading a method does not bind it in this "
      "variant.",
      frame.title(), span.line > 0 ? " on " + span.shortPlace() : "");
}

Hint hintForMissingInit(const MemberList& members) {
  if (members.find("init") != nullptr) return std::nullopt;
  NameList foreign = members.typeNames();
  foreign.insert(foreign.end(), {"constructor", "__init__", "initialize"});
  for (const std::string& name : foreign) {
    if (members.find(name) != nullptr)
      return fmt::format("The method that sets up an object must be named 'init', and not '{}'.", name);
  }
  return std::nullopt;
}

Hint hintForSelf(const Function* method) {
  if (method == nullptr || method->parameters.size() < 2 || method->parameters[1].name != "self")
    return std::nullopt;
  return fmt::format("Leave 'self' out of the parameters of '{}', and write 'this' in its body.",
                     method->name);
}

Hint hintForCount(const MemberList& members, std::string_view name, const RuntimeError& error) {
  const std::vector<const Function*> methods = members.declarations(name);
  for (const Function* method : methods) {
    const bool wouldFit =
        method->isMethod && error.message.ends_with(fmt::format(" {}.", method->parameters.size() - 1));
    if (wouldFit && methods.size() > 1) {
      return fmt::format(
          "The '{}' on {} would fit, but another of that name hides it. Give each a name of its own.", name,
          method->span.shortPlace());
    }
  }
  return hintForSelf(members.declaration(name));
}

Hint hintForNil(const Frame& frame, const Name& name) {
  const Insn* writer = writerOf(frame, frame.pc->c);
  if (writer == nullptr || !isCall(*writer)) return std::nullopt;
  return fmt::format(
      "The value before '.{}' is nil. 'sort' and 'push' change their list and give nil. A function without a "
      "'return' also gives nil.",
      name.text);
}

/// For a member of what is no object.
Hint hintForPlainValue(const Machine& machine, Kind kind, const Name& name, bool isSend) {
  if (Hint foreign = noteOnForeignMember(kind, name.text)) return foreign;
  if (kind != Kind::List && kind != Kind::String && kind != Kind::Map) return std::nullopt;
  if (isSend) {
    return kind == Kind::List
               ? "A list has len, push, insert, pop, remove, slice, join, indexOf, sort, map and filter."
           : kind == Kind::String ? "A string has len, slice, split, indexOf, compare, num and ord."
                                  : "A map has len, keys, has and remove.";
  }
  if (kind == Kind::Map) return fmt::format(R"(An entry of a map is written 'm["{}"]'.)", name.text);
  const Global* global = machine.globals.find(name);
  if (global == nullptr || global->builtIn.isUnset()) return std::nullopt;
  return fmt::format("A built-in can only be called on a value: 'x.{}(...)'.", name.text);
}

/// For a member that is declared, but that the model would not give to the code in `asker`.
Hint hintForUnreachable(const Function& member, const std::string& name, const Shape& receiver,
                        const Function& asker) {
  const std::string_view owner = member.className;
  if (member.modifiers.has(Modifier::Private) && (asker.at < member.bodyStart || asker.at > member.bodyEnd)) {
    return fmt::format("'{}' is private. Only code in the body of {} can reach it.", name,
                       owner.empty() ? "its object" : owner);
  }
  if (owner.empty()) return std::nullopt;
  const bool isStatic = member.modifiers.has(Modifier::Static);
  if (isStatic && (receiver.type == nullptr || receiver.type->name == nullptr))
    return fmt::format("'{0}' is static, so ask the class: '{1}.{0}'.", name, owner);
  if (!isStatic && receiver.kind == Kind::Class)
    return fmt::format("'{}' belongs to each instance of {}. Ask an instance, or declare it 'static'.", name,
                       owner);
  if (member.modifiers.has(Modifier::Set))
    return fmt::format("'{0}' has a setter, but no 'get {0}() {{ ... }}'.", name);
  return std::nullopt;
}

}  // namespace

Hint hintForCall(Machine& machine, Value callee, const RuntimeError& error) {
  if (isWrongCount(error)) {
    const MemberList members(machine, callee);
    return members.find("init") != nullptr ? hintForCount(members, "init", error)
                                           : hintForMissingInit(members);
  }
  return std::nullopt;
}

Hint hintForMember(Machine& machine, const Frame& frame, const RuntimeError& error) {
  const Insn& insn = *frame.pc;
  const Value receiver = frame.registers[insn.c];
  if (receiver.isNil() && insn.c == kFirstParameter && frame.code->function->isMethod)
    return hintForNilThis(machine, frame);
  const Name& name = insn.cache.site != Caches::kNoSite ? *machine.caches.peek(insn).name : *insn.siteName;
  if (isWrongCount(error)) return hintForCount(MemberList(machine, receiver), name.text, error);
  if (error.message.starts_with("Can only call")) {
    const Function* member = MemberList(machine, receiver).declaration(name.text);
    if (member != nullptr && member->modifiers.has(Modifier::Get))
      return fmt::format("'{}' is a getter, so leave out the '()'.", name.text);
  }
  const bool isNoInstance = error.message.starts_with("Only instances");
  if (!isNoInstance && error.unknown != RuntimeError::Unknown::Member) return std::nullopt;
  if (receiver.isNil()) return hintForNil(frame, name);
  if (name.text == "init" && frame.code->function->callsSuperInit && insn.c == kFirstParameter)
    return "No parent has an 'init' to call, so leave out 'super.init(...)'.";
  const MemberList members(machine, receiver);
  if (const Function* member = members.declaration(name.text))
    return hintForUnreachable(*member, name.text, shapeOf(machine.heap, receiver), *frame.code->function);
  if (isNoInstance && kindOf(receiver) == Kind::Class) return nearMiss(name.text, members.names());
  if (isNoInstance) return hintForPlainValue(machine, plainKindOf(receiver), name, insn.op() == Op::Send);
  NameList known = members.names();
  for (const Global& global : machine.globals.all()) {
    if (!global.generic.isUnset() && shapeOf(machine.heap, global.generic).count > 0)
      known.push_back(global.name->text);
  }
  if (Hint foreign = noteOnForeignMember(Kind::Object, error.unknownName)) return foreign;
  if (Hint slip = nearMiss(error.unknownName, std::move(known))) return slip;
  return insn.op() == Op::Send ? std::nullopt : hintForMissingInit(members);
}

}  // namespace paralox::hints
