// Why a member was not found, or a class or method got the wrong number of arguments.

#include <fmt/format.h>

#include <algorithm>
#include <range/v3/algorithm/none_of.hpp>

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

Hint hintForMisnamedInit(const MemberList& members) {
  NameList foreign = members.typeNames();
  foreign.insert(foreign.end(), {"constructor", "__init__", "initialize"});
  for (const std::string& name : foreign) {
    if (members.find(name) != nullptr)
      return fmt::format("The method that sets up an object must be named 'init', and not '{}'.", name);
  }
  return std::nullopt;
}

Hint hintForMissingInit(const MemberList& members) {
  return members.find("init") == nullptr ? hintForMisnamedInit(members) : std::nullopt;
}

Hint hintForSelf(const Function* method) {
  if (method == nullptr || method->parameters.size() < 2 || method->parameters[1].name != "self")
    return std::nullopt;
  return fmt::format("Leave 'self' out of the parameters of '{}', and write 'this' in its body.",
                     method->name);
}

/// The index of the instruction with which `outer` makes a closure of `inner`, if it has one.
std::optional<std::size_t> makerOf(const Code& outer, const Code& inner) {
  for (const Insn* insn = outer.entry; insn != outer.entry + outer.size; ++insn) {
    if ((insn->op() == Op::Closure || insn->op() == Op::TypedClosure) && insn->code == &inner)
      return outer.indexOf(insn);
  }
  return std::nullopt;
}

/// For two declarations in one function: whether the second stands where the name of the first is in scope.
bool reaches(const Machine& machine, const Code& first, const Code& second) {
  for (const Code& outer : machine.program.codes()) {
    const auto later = makerOf(outer, second);
    if (!later) continue;
    const auto earlier = makerOf(outer, first);
    return earlier && ranges::none_of(outer.function->locals, [&](const LocalInfo& local) {
             // A local may start just after the instruction that makes its value.
             const auto covers = [&](std::size_t index) {
               return local.from <= index + 1 && index < local.to;
             };
             return local.name == first.function->name && covers(*earlier) && !covers(*later);
           });
  }
  return false;
}

/// The functions of the same name that stand above this one, in the same body or a block around it. A model
/// may have dropped them for it, so they are sought in the code and not in an object.
std::vector<const Function*> replacedBy(const Machine& machine, const Function& last) {
  const std::deque<Code>& codes = machine.program.codes();
  const auto own =
      std::find_if(codes.begin(), codes.end(), [&](const Code& code) { return code.function == &last; });
  std::vector<const Function*> found;
  if (own == codes.end() || last.name.empty()) return found;
  for (const Code& code : codes) {
    const Function& other = *code.function;
    const bool isBeside = code.source == own->source && other.parent == last.parent &&
                          other.bodyStart == last.bodyStart && other.isMethod == last.isMethod;
    if (!isBeside || other.name != last.name || other.at >= last.at || other.isImplicit || other.isVariable)
      continue;
    if (last.bodyStart != kNowhere || reaches(machine, code, *own)) found.push_back(&other);
  }
  return found;
}

/// `namesakes` starts with the function that was called.
Hint hintForOverload(const Machine& machine, std::vector<const Function*> namesakes,
                     const RuntimeError& error) {
  for (std::size_t i = namesakes.size(); i-- > 0;) {
    const std::vector<const Function*> replaced = replacedBy(machine, *namesakes[i]);
    namesakes.insert(namesakes.end(), replaced.begin(), replaced.end());
  }
  for (const Function* function : namesakes) {
    const std::size_t count = function->parameters.size() - (function->isMethod ? 1 : 0);
    if (namesakes.size() > 1 && error.message.ends_with(fmt::format(" {}.", count))) {
      return fmt::format(
          "The '{}' on {} would fit, but another of that name hides it. Give each a name of its own.",
          function->name, function->span.shortPlace());
    }
  }
  return std::nullopt;
}

/// For a call that was to pass `this` among its arguments, as the count in the message shows.
Hint hintForReceiver(const Function* method, const RuntimeError& error) {
  if (method == nullptr || !method->isMethod) return std::nullopt;
  const std::size_t count = method->parameters.size();
  const auto got = [&](std::size_t given) {
    return error.message == fmt::format("Expected {} arguments but got {}.", count, given);
  };
  if (!got(0) && !got(count - 1)) return std::nullopt;
  return fmt::format(
      "The method {} {} called without its receiver, which the count includes. Call it on an object, or pass "
      "the object as the first argument.",
      method->name.empty() ? "here" : "'" + method->name + "'", got(0) ? "was" : "may have been");
}

Hint hintForCount(const Machine& machine, const MemberList& members, std::string_view name,
                  const RuntimeError& error) {
  if (Hint overload = hintForOverload(machine, members.declarations(name), error)) return overload;
  if (Hint self = hintForSelf(members.declaration(name))) return self;
  return hintForReceiver(members.declaration(name), error);
}

Hint hintForNil(const Frame& frame, const Name& name) {
  const Insn* writer = writerOf(frame, frame.pc->c);
  const bool isItem = writer != nullptr && writer->op() == Op::GetIndex;
  const bool isResult = writer != nullptr && isCall(*writer);
  return fmt::format(
      "The value before '.{}' is nil. {}", name.text,
      isItem ? "A map gives nil for a key that it lacks."
      : isResult
          ? "'sort' and 'push' change their list and give nil. A function without a 'return' also gives nil."
          : "Look at where it was set. A 'var' with no value is nil, and so is the result of 'sort', 'push' "
            "or a function without a 'return'.");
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

std::string hintForMissingStatic(const MemberList& members, const std::string& name, bool isSend) {
  const std::string advice =
      fmt::format("To give it one, declare '{}' in its body.",
                  isSend ? "static " + name + "(...) { ... }" : "static var " + name + " = ...;");
  return fmt::format("The class {} has no static member '{}'. {}", members.typeNames().front(), name,
                     nearMiss(name, members.names()).value_or(advice));
}

}  // namespace

Hint hintForLength(Machine& machine, Value argument) {
  if (kindOf(argument) != Kind::Object) return std::nullopt;
  const MemberList members(machine, argument);
  for (const char* name : {"len", "length", "size", "__len__"}) {
    if (members.find(name) == nullptr) continue;
    const Function* member = members.declaration(name);
    const bool isCalled = member != nullptr && !member->isVariable && !member->modifiers.has(Modifier::Get);
    return fmt::format("Write 'x.{}{}'. 'len' does not ask an object for its length.", name,
                       isCalled ? "()" : "");
  }
  return "'len' does not ask an object for its length. Give the object a method, 'size() { ... }', and write "
         "'x.size()'.";
}

Hint hintForCall(Machine& machine, Value callee, const RuntimeError& error) {
  if (isWrongCount(error)) {
    if (kindOf(callee) == Kind::Closure)
      return hintForOverload(machine, {codeOf(callee.as()).function}, error);
    if (kindOf(callee) == Kind::Method) return hintForReceiver(codeOf(callee.as()).function, error);
    const MemberList members(machine, callee);
    return members.find("init") != nullptr ? hintForCount(machine, members, "init", error)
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
  if (isWrongCount(error)) return hintForCount(machine, MemberList(machine, receiver), name.text, error);
  if (error.message.starts_with("Can only call")) {
    const Function* member = MemberList(machine, receiver).declaration(name.text);
    if (member != nullptr && member->modifiers.has(Modifier::Get))
      return fmt::format("'{}' is a getter, so leave out the '()'.", name.text);
  }
  const bool isNoInstance = error.message.starts_with("Only instances");
  if (!isNoInstance && error.unknown != RuntimeError::Unknown::Member) return std::nullopt;
  if (receiver.isNil()) return hintForNil(frame, name);
  const MemberList members(machine, receiver);
  if (name.text == "init" && frame.code->function->callsSuperInit && insn.c == kFirstParameter)
    return hintForMisnamedInit(members).value_or(
        "No parent has an 'init' to call, so leave out 'super.init(...)'.");
  if (const Function* member = members.declaration(name.text))
    return hintForUnreachable(*member, name.text, shapeOf(machine.heap, receiver), *frame.code->function);
  if (isNoInstance && kindOf(receiver) == Kind::Class) {
    const bool isBuiltIn = members.typeNames().empty();
    return isBuiltIn ? noteOnForeignMember(Kind::Class, name.text)
                     : hintForMissingStatic(members, name.text, insn.op() == Op::Send);
  }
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
