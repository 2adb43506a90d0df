#include "paralox/core/inspect/event_reporter.hpp"

#include <algorithm>

#include "paralox/core/inspect/describe.hpp"
#include "paralox/core/vm/machine.hpp"

namespace paralox {
namespace {

using EventKind = Event::Kind;

/// An event with thousands of ancestors or methods would explain nothing.
constexpr std::size_t kMostDetails = 64;
constexpr std::size_t kFreeSearches = 8;

std::optional<EventKind> kindOf(Question question) {
  switch (question) {
    case Question::Read: return EventKind::Read;
    case Question::Write: return EventKind::Write;
    case Question::Call: return EventKind::Call;
    case Question::Send: return EventKind::Send;
    case Question::NewClass:
    case Question::NewLiteral: return EventKind::Create;
    default: return std::nullopt;
  }
}

}  // namespace

struct EventReporter::Tag final : Record {
  Tag(Value tagged, std::size_t count) : object(tagged), number(count) {}
  void trace(Tracer& tracer) override { tracer.visit(object); }

  Value object;
  std::size_t number;
};

Event EventReporter::start(EventKind kind) {
  const std::size_t frame = machine_.stack.offsetOf(machine_.fp);
  while (!frames_.empty() && frames_.back() >= frame) frames_.pop_back();
  const std::size_t depth = frames_.size();
  if (!machine_.program.codeAt(machine_.pc).isHidden) frames_.push_back(frame);
  return {kind, machine_.span(), depth};
}

// Variables

EventReporter::Declarations& EventReporter::declarationsOf(const Global& global) {
  Declarations& declarations = declarations_[&global];
  const auto hidden = machine_.globals.hidden();
  const auto hasEnded = [&](const Binding& binding) {
    return binding.hiddenIndex >= hidden.size() || hidden[binding.hiddenIndex].global != &global;
  };
  while (!declarations.bindings.empty() && hasEnded(declarations.bindings.back()))
    declarations.bindings.pop_back();
  return declarations;
}

void EventReporter::note(const NoteInfo& note, const Global* global, Value value) {
  if (note.kind == NoteInfo::Kind::Statement) return observer_.observe(start(EventKind::Statement));
  if (note.kind == NoteInfo::Kind::BindsGlobal) {
    declarationsOf(*global).topLevel = note.declaredAt;
    return;
  }
  if (note.kind == NoteInfo::Kind::BindsDynamically) {
    std::vector<Binding>& bindings = declarationsOf(*global).bindings;
    const std::size_t index = machine_.globals.hidden().size() - 1;
    if (!bindings.empty() && bindings.back().hiddenIndex == index) bindings.pop_back();
    return bindings.push_back({index, note.declaredAt});
  }
  if (value.isUnset()) return;  // The search goes on, or fails.
  Event event = start(note.kind == NoteInfo::Kind::Declare ? EventKind::Declare
                      : note.kind == NoteInfo::Kind::Read  ? EventKind::Variable
                                                           : EventKind::Assign);
  event.name = note.name;
  event.value = describe(machine_, value);
  event.declaredAt = note.declaredAt;
  if (global != nullptr) {
    const Declarations& declarations = declarationsOf(*global);
    event.declaredAt =
        declarations.bindings.empty() ? declarations.topLevel : declarations.bindings.back().line;
  }
  if (!note.reason.empty())
    event.reasoning.reasons.push_back({std::string(note.rule), std::string(note.reason)});
  observer_.observe(event);
}

void EventReporter::failed(const RuntimeError& error) {
  if (std::exchange(errorReported_, false)) return;
  Event event = start(EventKind::Error);
  if (error.unknown == RuntimeError::Unknown::Variable) {
    event.kind = machine_.pc->op() == Op::SetGlobal ? EventKind::Assign : EventKind::Variable;
    event.name = error.unknownName;
  }
  event.error = error.message;
  observer_.observe(event);
}

// Look-ups

void EventReporter::describeOperands(Value subject, const Value* window, std::size_t argumentCount) {
  if (current_->kind != EventKind::Create) current_->subject = describe(machine_, subject);
  for (std::size_t i = 0; i < argumentCount; ++i) {
    current_->arguments.push_back(describe(machine_, window[kFirstArgument + i]));
  }
}

void EventReporter::sendsWord(const Name& name, const Value* window, std::size_t argumentCount) {
  current_ = start(EventKind::Send);
  current_->name = name.text;
  describeOperands(window[kReceiverSlot], window, argumentCount);
}

void EventReporter::startLookUp() {
  const Insn& insn = *machine_.pc;
  current_.reset();
  if (insn.op() == Op::Perform) return;
  const Site& site = machine_.caches.site(insn);
  const std::optional<EventKind> kind = kindOf(site.info.question);
  if (!kind) return;
  const Value subject = kind == EventKind::Create ? Value() : machine_.fp[insn.c];
  current_ = start(*kind);
  current_->name = kind == EventKind::Call ? nameOf(machine_, subject) : site.name->text;
  current_->isSuper = site.info.hasHome;
  describeOperands(subject, machine_.fp + insn.b, site.info.argumentCount);
  if (kind == EventKind::Write) current_->holder = current_->subject;
}

void EventReporter::describeOutcome(const Insn& insn, std::size_t frame) {
  if (machine_.stack.offsetOf(machine_.fp) == frame) {
    current_->value = describe(machine_, machine_.fp[insn.a]);
    return;
  }
  const Code& code = machine_.program.codeAt(machine_.pc);
  if (code.isInLibrary) current_->callee = {"the model's function", code.function->span.line};
  if (code.isHidden) return;
  const Function& function = *code.function;
  current_->callee = {function.name, function.span.line};
  if (function.isMethod) current_->callee->self = describe(machine_, machine_.fp[kFirstParameter]);
}

void EventReporter::watch(void (*slowPath)(Machine&)) {
  const Insn& insn = *machine_.pc;
  const std::size_t frame = machine_.stack.offsetOf(machine_.fp);
  startLookUp();
  try {
    slowPath(machine_);
  } catch (const RuntimeError& error) {
    if (!current_) throw;
    current_->error = error.message;
    observer_.observe(*std::exchange(current_, std::nullopt));
    errorReported_ = true;
    throw;
  }
  if (!current_) return;
  describeOutcome(insn, frame);
  observer_.observe(*std::exchange(current_, std::nullopt));
}

void EventReporter::searched(Value holder, std::string_view slotKind, const Name& name, bool found) {
  if (!current_) return;
  // No cache shortens a long search here, so it counts towards the step limit.
  if (current_->reasoning.searches.size() >= kFreeSearches) machine_.spend(1);
  if (current_->reasoning.searches.size() == kMostDetails) return;
  // A construction looks for a name that the source does not show.
  const std::string sought = std::string(slotKind) + (name.text == current_->name ? "" : " " + name.text);
  Event::Search search{"the new object", sought, found};
  if (isFunction(paralox::kindOf(holder))) {
    search.holder = shapeOf(machine_.heap, holder).isSingleton ? "the top level" : "a local scope";
  } else if (!holder.isUnset()) {
    search.holder = describe(machine_, holder);
  }
  std::vector<Event::Search>& searches = current_->reasoning.searches;
  const auto same = [&](const Event::Search& other) {
    return other.holder == search.holder && other.sought == sought;
  };
  if (std::none_of(searches.begin(), searches.end(), same)) searches.push_back(std::move(search));
}

void EventReporter::weighed(Event::Candidate candidate) {
  if (!current_ || (current_->reasoning.candidates.size() >= kMostDetails && !candidate.chosen)) return;
  current_->reasoning.candidates.push_back(std::move(candidate));
}

void EventReporter::because(std::string_view rule, std::string_view text) {
  if (!current_) return;
  std::vector<Event::Reason>& reasons = current_->reasoning.reasons;
  if (std::any_of(reasons.begin(), reasons.end(),
                  [&](const Event::Reason& other) { return other.text == text; }))
    return;
  reasons.push_back({std::string(rule), std::string(text)});
}

void EventReporter::writesTo(Value holder) {
  if (current_ && current_->kind == EventKind::Write) current_->holder = describe(machine_, holder);
}

void EventReporter::callsBuiltIn(std::string_view name) {
  if (current_) current_->callee = {std::string(name)};
}

// Numbering objects

void EventReporter::created(Value object) {
  if (shapeOf(machine_.heap, object).type == nullptr) {
    tags_.emplace(machine_.heap.identityHash(object.as()), &machine_.heap.make<Tag>(object, ++objectCount_));
  }
  if (current_) current_->value = describe(machine_, object);
}

std::optional<std::size_t> EventReporter::numberOf(Cell* object) const {
  const auto [first, last] = tags_.equal_range(machine_.heap.identityHash(object));
  const auto found =
      std::find_if(first, last, [&](const auto& entry) { return entry.second->object.is(Value(object)); });
  return found != last ? std::optional(found->second->number) : std::nullopt;
}

void EventReporter::sweep() {
  std::erase_if(tags_, [](const auto& entry) {
    return !(entry.second->marked = Tracer::survives(entry.second->object));
  });
}

}  // namespace paralox
