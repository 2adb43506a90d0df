#include "paralox/tools/lab/trace/event_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace paralox::lab {
namespace {

using EventKind = Event::Kind;

std::string member(const Event& event) {
  return (event.isSuper ? "super" : event.subject) + "." + event.name;
}

std::string argumentList(const Event& event) { return fmt::format("({})", fmt::join(event.arguments, ", ")); }

std::string creation(const Event& event) {
  if (event.name.empty()) return event.arguments.empty() ? "object" : "object" + argumentList(event);
  if (event.arguments.empty()) return "class " + event.name;
  return fmt::format("class {} < {}", event.name, fmt::join(event.arguments, ", "));
}

std::string variableMeant(const Event& event) {
  if (event.declaredAt == 0) return "the built-in " + event.name;
  return fmt::format("the {} declared on line {}", event.name, event.declaredAt);
}

std::string ran(const Event::Callee& callee) {
  if (callee.line == 0) return "ran the built-in " + callee.name;
  return fmt::format("ran {} (line {}){}", callee.name.empty() ? "an anonymous function" : callee.name,
                     callee.line, callee.self ? " with this = " + *callee.self : "");
}

// A call that has a value but ran no built-in is a construction.
std::string callOutcome(const Event& event) {
  if (!event.callee) return "made " + event.value.value_or("an object");
  if (!event.value) return ran(*event.callee);
  if (event.callee->line == 0) return ran(*event.callee) + ", which gave " + *event.value;
  return "made " + *event.value + " and " + ran(*event.callee);
}

}  // namespace

std::string describeOperation(const Event& event) {
  switch (event.kind) {
    case EventKind::Statement: return "start a statement";
    case EventKind::Declare: return "declare " + event.name;
    case EventKind::Variable: return "read " + event.name;
    case EventKind::Assign: return "assign " + event.name;
    case EventKind::Read: return "read " + member(event);
    case EventKind::Write: return "write " + member(event);
    case EventKind::Send: return "call " + member(event) + argumentList(event);
    case EventKind::Call:
      return "call " + (event.name.empty() ? event.subject : event.name) + argumentList(event);
    case EventKind::Create: return "create " + creation(event);
    case EventKind::Error: break;
  }
  return "evaluate an expression";
}

std::string describeOutcome(const Event& event) {
  if (event.error) return "failed: " + *event.error;
  const std::string value = event.value.value_or("nil");
  switch (event.kind) {
    case EventKind::Declare: return "made a variable that holds " + value;
    case EventKind::Variable: return "gave " + value + " from " + variableMeant(event);
    case EventKind::Assign: return "stored " + value + " in " + variableMeant(event);
    case EventKind::Read: return "gave " + value;
    case EventKind::Write: return "stored " + value + " in " + event.holder;
    case EventKind::Send:
    case EventKind::Call: return callOutcome(event);
    case EventKind::Create: return "made " + value;
    case EventKind::Statement:
    case EventKind::Error: break;
  }
  return fmt::format("reached line {}", event.span.line);
}

}  // namespace paralox::lab
