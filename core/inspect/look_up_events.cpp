// The event of a read, write, call or creation. It is started before the instruction runs, so that the model
// and the core can add to it what they searched and why, and is reported when the instruction is done.

#include <algorithm>
#include <array>

#include "paralox/core/inspect/event_reporter.hpp"
#include "paralox/core/vm/operators.hpp"

namespace paralox {
namespace {

/// The name of a holder's methods, with the modifier that they all have if that limits their use. A search
/// for `+` finds a `right +` too, and a reader must see why it may have gone on.
std::string declaredName(const Shape& holder, const Name& name) {
  const auto indices = holder.findMethods(name);
  for (const auto& [modifier, word] :
       {std::pair(Modifier::Right, "right "), {Modifier::Get, "get "}, {Modifier::Set, "set "}}) {
    const auto hasIt = [&, wanted = modifier](std::uint32_t index) {
      const Function* function = holder.slot(index).method->function;
      return function != nullptr && function->modifiers.has(wanted);
    };
    if (!indices.empty() && std::all_of(indices.begin(), indices.end(), hasIt)) return word + name.text;
  }
  return name.text;
}

/// An event with thousands of ancestors or methods would explain nothing.
constexpr std::size_t kMostDetails = 64;
constexpr std::size_t kFreeSearches = 8;

std::optional<Event::Kind> eventKindOf(const SiteInfo& site) {
  if (site.wantsType) return std::nullopt;
  if (site.initializes) return Event::Kind::Write;
  switch (site.question) {
    case Question::Read: return Event::Kind::Read;
    case Question::Write: return Event::Kind::Write;
    case Question::Call: return Event::Kind::Call;
    case Question::Operator:
    case Question::Send: return Event::Kind::Send;
    case Question::NewClass:
    case Question::NewLiteral: return Event::Kind::Create;
    default: return std::nullopt;
  }
}

}  // namespace

void EventReporter::watchLookUp(void (*run)(Machine&)) {
  const Register result = machine_.pc->a;
  const std::size_t caller = frame();
  const bool onlyFinds =
      infoOf(machine_.pc->op()).k == Operand::Site && machine_.caches.infoAt(*machine_.pc).onlyFinds;
  // This frame is running again, so an operation of its own that is still unfinished has failed.
  while (!unfinished_.empty() && unfinished_.back().frame >= caller) unfinished_.pop_back();
  searched_.clear();
  startLookUp();
  try {
    run(machine_);
  } catch (const RuntimeError& error) {
    if (!current_) throw;
    current_->error = error.message;
    if (current_->kind == Event::Kind::Write) current_->value.reset();
    observer_.observe(*std::exchange(current_, std::nullopt));
    errorReported_ = true;
    throw;
  }
  if (!current_) return;
  // A read that only finds the method is no operation of its own, unless it fails.
  if (onlyFinds) return current_.reset();
  if (frame() != caller) {
    describeEntry(caller);
  } else if (current_->kind != Event::Kind::Write) {
    current_->value = describer_.describe(machine_.fp[result]);
  }
  observer_.observe(*current_);
  current_.reset();
}

void EventReporter::startLookUp() {
  Insn& insn = *machine_.pc;
  if (insn.op() == Op::Perform) return;  // Its event starts in `sendsWord`, if there is a next word.
  if (operatorOf(insn.op())) {
    const Site& site = machine_.caches.siteForOperator(insn);
    std::array<Value, kFirstArgument + 2> window;
    placeOperands(insn.op(), insn, machine_.fp, site.isSwapped, window.data());
    return sendsWord(*site.name, window.data(), site.info.argumentCount);
  }
  const Site& site = machine_.caches.site(insn);
  const std::optional<Event::Kind> kind = eventKindOf(site.info);
  if (!kind) return;
  current_ = start(*kind);
  current_->isSuper = site.info.hasHome && kind != Event::Kind::Create;
  describeOperands(kind == Event::Kind::Create ? Value() : machine_.fp[insn.c], machine_.fp + insn.b,
                   kind == Event::Kind::Write ? 0 : site.info.argumentCount);
  if (kind != Event::Kind::Call) {
    current_->name = site.name->text;
  } else if (const ValueInfo& callee = *current_->subject;
             callee.isFunction() || callee.kind == ValueInfo::Kind::Named) {
    current_->name = callee.text;
  }
  if (kind == Event::Kind::Write) {
    current_->target = current_->subject;
    current_->value = describer_.describe(machine_.fp[insn.a]);
  }
}

void EventReporter::sendsWord(const Name& name, const Value* window, std::size_t argumentCount) {
  current_ = start(Event::Kind::Send);
  current_->name = name.text;
  describeOperands(window[kReceiverSlot], window, argumentCount);
}

void EventReporter::describeOperands(Value subject, const Value* window, std::size_t argumentCount) {
  if (current_->kind != Event::Kind::Create) current_->subject = describer_.describe(subject);
  current_->arguments.reserve(argumentCount);
  for (std::size_t i = 0; i < argumentCount; ++i)
    current_->arguments.push_back(describer_.describe(window[kFirstArgument + i]));
}

/// The look-up has entered a function, and the machine is at its start.
void EventReporter::describeEntry(std::size_t caller) {
  Event& event = *current_;
  const Code* entered = &machine_.program.codeAt(machine_.pc);
  // Of a sequence of calls, the program sees the one that it asked for.
  if (entered->mainStep && *entered->mainStep < entered->captures.size()) {
    const Value main = machine_.fp[kClosureRegister].as<Closure>()->captures()[*entered->mainStep];
    if (kindOf(main) == Kind::Method || kindOf(main) == Kind::Closure) entered = &codeOf(main.as());
  }
  const Code& code = *entered;
  // Other hidden code is the body of a built-in such as `attempt`, which is the callee already.
  if (!code.isHidden || code.library != nullptr) event.callee = describer_.describe(code);
  event.target.reset();
  if (!code.isHidden && code.function->isMethod)
    event.target = describer_.describe(machine_.fp[kFirstParameter]);
  unfinished_.push_back(
      {caller, event.kind, event.isSuper, event.span, event.depth, event.name, event.callee,
       event.kind == Event::Kind::Read ? std::make_unique<ValueInfo>(*event.subject) : nullptr});
}

void EventReporter::searched(Value holder, Event::Search::Sought sought, const Name& name, bool found) {
  if (!current_) return;
  // No cache shortens a long search here, so it counts towards the step limit.
  if (searched_.size() >= kFreeSearches) machine_.spend(1);
  const auto isRepeat = [&](const Searched& earlier) {
    return earlier.holder.is(holder) && earlier.sought == sought && earlier.name == &name;
  };
  if (searched_.size() == kMostDetails || std::any_of(searched_.begin(), searched_.end(), isRepeat)) return;
  searched_.push_back({holder, sought, &name});

  using Where = Event::Search::Place;
  Where place = holder.isUnset() ? Where::NewObject : Where::Value;
  if (isFunction(kindOf(holder)))
    place = shapeOf(machine_.heap, holder).isSingleton ? Where::TopLevel : Where::LocalScope;
  if (kindOf(holder) == Kind::Generic) describer_.identify(holder);
  current_->reasoning.searches.push_back({place, sought, found, describer_.describe(holder),
                                          found && sought == Event::Search::Sought::Method
                                              ? declaredName(shapeOf(machine_.heap, holder), name)
                                              : name.text});
}

void EventReporter::weighed(Value method, const Name* className, Event::Candidate::Standing standing,
                            std::string verdict) {
  if (!current_) return;
  std::vector<Event::Candidate>& candidates = current_->reasoning.candidates;
  if (candidates.size() >= kMostDetails && standing != Event::Candidate::Standing::Chosen) return;
  candidates.push_back({describer_.describe(method), className != nullptr ? className->text : "", standing,
                        std::move(verdict)});
}

void EventReporter::because(std::string_view rule, std::string_view text) {
  if (!current_) return;
  std::vector<Event::Reason>& reasons = current_->reasoning.reasons;
  Event::Reason reason{std::string(rule), std::string(text)};
  if (std::count(reasons.begin(), reasons.end(), reason) == 0) reasons.push_back(std::move(reason));
}

void EventReporter::writesTo(Value holder) {
  if (current_ && current_->kind == Event::Kind::Write) current_->target = describer_.describe(holder);
}

void EventReporter::callsBuiltIn(const Builtin& builtin) {
  if (current_) current_->callee = describer_.describe(builtin);
}

void EventReporter::created(Value object) {
  describer_.identify(object);
  if (current_) current_->value = describer_.describe(object);
}

}  // namespace paralox
