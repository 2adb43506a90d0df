#include "paralox/tools/lab/trace/event_text.hpp"

#include <fmt/format.h>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/contains.hpp>
#include <range/v3/algorithm/none_of.hpp>

#include <algorithm>

#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/render/value_text.hpp"

namespace paralox::lab {
namespace {

using EventKind = Event::Kind;

std::string valueOr(const std::optional<ValueInfo>& value, const char* otherwise = "") {
  return value ? describeValue(*value) : otherwise;
}

std::string member(const Event& event) {
  return (event.isSuper ? "super" : valueOr(event.subject)) + "." + event.name;
}

std::string operands(const Event& event) {
  std::string text;
  for (const ValueInfo& argument : event.arguments)
    text += (text.empty() ? "" : ", ") + describeValue(argument);
  return text;
}

/// As it is written: `a + b`, `a[i]` or `a[i] = v`.
std::string operation(const Event& event) {
  const std::string left = valueOr(event.subject);
  const std::string right = describeValue(event.arguments.front());
  if (event.op() < Operator::GetIndex) return fmt::format("{} {} {}", left, event.name, right);
  return fmt::format("{}[{}]", left, right) +
         (event.op() == Operator::SetIndex ? " = " + describeValue(event.arguments.back()) : "");
}

std::string creation(const Event& event) {
  if (event.name.empty()) return event.arguments.empty() ? "object" : "object(" + operands(event) + ")";
  return "class " + event.name + (event.arguments.empty() ? "" : " < " + operands(event));
}

std::string calleePhrase(const FunctionInfo& callee) {
  if (callee.kind == FunctionInfo::Kind::BuiltIn) return "the built-in " + callee.name;
  const std::string name = describeCallee(callee);
  const auto is = [&](std::string_view modifier) { return ranges::contains(callee.modifiers, modifier); };
  if (callee.isVariable) return "the initializer of " + name;
  if (is("get")) return "the getter " + name;
  if (is("set")) return "the setter " + name;
  if (operatorNamed(name)) return (is("right") ? "the right operator " : "the operator ") + name;
  if (is("static")) return "the static method " + name;
  return name.empty() ? "an anonymous function" : name;
}

std::string returnFrom(const Event& event) {
  if (event.returnsTo == EventKind::Read) return "finish reading " + member(event);
  if (event.returnsTo == EventKind::Write) return "finish writing " + event.name;
  return "return from " + (event.callee ? calleePhrase(*event.callee) : "a call");
}

const FunctionInfo* functionIn(const std::optional<ValueInfo>& value) {
  return value ? value->function.get() : nullptr;
}

/// Words one event's outcome, beside the events from which a reader must be able to tell it.
class OutcomeText {
 public:
  OutcomeText(const Event& event, const std::vector<const Event*>& others, const SourceText* source)
      : event_(event), others_(others), source_(source) {}

  [[nodiscard]] std::string text() const {
    if (event_.error) return "failed: " + *event_.error;
    switch (event_.kind) {
      case EventKind::Declare: return "made a variable that holds " + value();
      case EventKind::Variable: return "gave " + value() + " from " + variable();
      case EventKind::Assign: return "stored " + value() + " in " + variable();
      case EventKind::Read:
        if (!event_.callee) return "gave " + value();
        return "ran " + callee() + (event_.value ? ", which gave " + value() : "");
      case EventKind::Write:
        if (event_.callee) return "passed " + value() + " to " + callee();
        return "stored " + value() + " in " + valueOr(event_.target);
      case EventKind::Send:
      case EventKind::Call: return call();
      case EventKind::Create: return "made " + value();
      case EventKind::Return: return "gave " + value();
      case EventKind::Closure: return "made " + value() + captures();
      case EventKind::Method:
        return "added it to " + (event_.subject->isFunction() ? "the generic function " + event_.name
                                                              : valueOr(event_.subject));
      case EventKind::Statement:
      case EventKind::Error: break;
    }
    return "reached " + event_.span.shortPlace();
  }

 private:
  /// `declarationOf` gives the like of `own` in another event, or null.
  template <class Find>
  [[nodiscard]] std::string place(const Span& own, Find declarationOf) const {
    const bool sharesLine = ranges::any_of(others_, [&](const Event* other) {
      const Span* theirs = declarationOf(*other);
      return theirs != nullptr && theirs->place() == own.place() && *theirs != own;
    });
    return sharesLine ? fmt::format("{}, column {}", own.shortPlace(), source_->columnOf(own))
                      : own.shortPlace();
  }

  static const Span* inProgram(const FunctionInfo* function) {
    return function != nullptr && function->kind == FunctionInfo::Kind::Program ? &function->declaration
                                                                                : nullptr;
  }

  [[nodiscard]] std::string value() const {
    std::string text = valueOr(event_.value, "nil");
    const Span* own = inProgram(functionIn(event_.value));
    if (own == nullptr) return text;
    const auto namesake = [&](const Event& other) -> const Span* {
      const Span* theirs = inProgram(functionIn(other.value));
      if (theirs == nullptr || other.value->text != event_.value->text || *theirs == *own) return nullptr;
      // The words for two different variables tell them apart already.
      if (other.declaration != event_.declaration) return nullptr;
      // An anonymous function's words have its line already.
      return other.value->text.empty() && theirs->place() != own->place() ? nullptr : theirs;
    };
    if (ranges::none_of(others_, [&](const Event* other) { return namesake(*other) != nullptr; }))
      return text;
    return text + " (" + place(*own, namesake) + ")";
  }

  [[nodiscard]] std::string variable() const {
    if (event_.declaration.line == 0) return "the built-in " + event_.name;
    return "the " + event_.name + " declared on " +
           place(event_.declaration, [](const Event& other) { return &other.declaration; });
  }

  [[nodiscard]] std::string callee() const {
    const FunctionInfo& own = *event_.callee;
    if (own.kind == FunctionInfo::Kind::BuiltIn) return calleePhrase(own);
    if (own.kind == FunctionInfo::Kind::Model)
      return calleePhrase(own) + " (" + own.declaration.place() + ")";
    const auto namesake = [&](const Event& other) {
      return other.callee && other.callee->name == own.name ? inProgram(other.callee.get()) : nullptr;
    };
    return calleePhrase(own) + " (" + place(own.declaration, namesake) + ")" +
           (event_.target ? " with this = " + describeValue(*event_.target) : "");
  }

  /// A call that has a value but ran no built-in is a construction.
  [[nodiscard]] std::string call() const {
    if (!event_.callee) return "made " + valueOr(event_.value, "an object");
    if (!event_.value) return "ran " + callee();
    if (event_.callee->kind == FunctionInfo::Kind::BuiltIn)
      return "ran " + callee() + ", which gave " + value();
    return "made " + value() + " and ran " + callee();
  }

  [[nodiscard]] std::string captures() const {
    const std::vector<std::string>& names = event_.value->function->captures;
    return names.empty() ? "" : ", which captures " + listed(names);
  }

  const Event& event_;
  const std::vector<const Event*>& others_;
  const SourceText* source_;
};

}  // namespace

std::string describeOperation(const Event& event) {
  switch (event.kind) {
    case EventKind::Statement: return "start a statement";
    case EventKind::Declare: return "declare " + event.name;
    case EventKind::Variable: return "read " + event.name;
    case EventKind::Assign: return "assign " + event.name;
    case EventKind::Read: return "read " + member(event);
    case EventKind::Write: return "write " + member(event);
    case EventKind::Send:
      if (event.op() && !event.arguments.empty()) return "evaluate " + operation(event);
      return "call " + member(event) + "(" + operands(event) + ")";
    case EventKind::Call:
      return "call " + (event.name.empty() ? valueOr(event.subject) : event.name) + "(" + operands(event) +
             ")";
    case EventKind::Create: return "create " + creation(event);
    case EventKind::Return: return returnFrom(event);
    case EventKind::Closure: return "evaluate " + describeSignature(*event.value->function);
    case EventKind::Method:
      return (event.value->function->isVariable ? "add " : "add method ") +
             describeSignature(*event.value->function);
    case EventKind::Error: break;
  }
  return "evaluate an expression";
}

std::string describeOutcome(const Event& event) { return OutcomeText(event, {}, nullptr).text(); }

std::string describeOutcome(const Event& event, const std::vector<const Event*>& others,
                            const SourceText& source) {
  return OutcomeText(event, others, &source).text();
}

std::string describeCallee(const FunctionInfo& callee) {
  return callee.kind == FunctionInfo::Kind::Model ? "the model's function" : callee.name;
}

std::string describeMethod(const Event::Candidate& candidate) {
  const FunctionInfo* function = candidate.method.function.get();
  if (function == nullptr || function->kind == FunctionInfo::Kind::BuiltIn)
    return describeValue(candidate.method);
  return fmt::format("{}, {}", describeSignature(*function, candidate.className),
                     function->declaration.shortPlace());
}

std::vector<const Event::Search*> searchesShown(const Event& event) {
  std::vector<const Event::Search*> shown;
  for (const Event::Search& search : event.reasoning.searches) {
    const auto standsForIt = [&](const Event::Search* earlier) {
      return search.place == Event::Search::Place::LocalScope && earlier->place == search.place &&
             earlier->name == search.name;
    };
    // A class is asked for its methods of a name even once its static variable has been found.
    const auto isAnswered = [&](const Event::Search* earlier) {
      return !search.found && earlier->found && earlier->sought == Event::Search::Sought::Field &&
             search.holder.kind == ValueInfo::Kind::Named && earlier->holder.id == search.holder.id;
    };
    if (ranges::none_of(shown, standsForIt) && ranges::none_of(shown, isAnswered)) shown.push_back(&search);
  }
  return shown;
}

std::string describeHolder(const Event::Search& search) {
  switch (search.place) {
    case Event::Search::Place::NewObject: return "the new object";
    case Event::Search::Place::TopLevel: return "the top level";
    case Event::Search::Place::LocalScope: return "a local scope";
    case Event::Search::Place::Value: break;
  }
  return describeValue(search.holder);
}

std::string describeSought(const Event::Search& search, const Event& event) {
  return (search.sought == Event::Search::Sought::Field ? "field" : "method") +
         (search.name == event.name ? "" : " " + search.name);
}

}  // namespace paralox::lab
