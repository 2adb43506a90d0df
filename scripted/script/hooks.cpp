// Loads a model's script and calls its hooks. They run in a sandbox, a machine apart from the program's, so
// that they can't disturb it. This file also turns their faults into errors that name the script's line.

#include "paralox/scripted/script/hooks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>

#include "paralox/scripted/script/names.hpp"

namespace paralox::scripted {
namespace {

/// Only the steps past these count against the program, so that ordinary hooks cost the same cached or not.
constexpr std::uint64_t kFreeSteps = 2000;
constexpr std::size_t kItemsPerStep = 16;
constexpr std::size_t kMostPrintedLines = 1000;
constexpr std::size_t kMostTraceNotes = 4;

/// Where it arose, or else `otherwise`.
Span placeOf(const Failure& failure, const Span& otherwise) {
  return failure.trace.empty() ? otherwise : failure.trace.front().span;
}

Semantics semanticsFor(const Script& script) {
  Semantics semantics = script.bases.parse("classes").semantics();
  semantics.binding.modifiers = modifiersSpelledIn(script.source);
  return semantics;
}

}  // namespace

/// The script, loaded in a sandbox.
class Hooks::Runner final : Host {
 public:
  Runner(const Script& script, const Settings& settings, std::size_t memory)
      : maxMemory(memory),
        declarations(script, settings),
        sandbox(semanticsFor(script), *this,
                {.maxSteps = script.limits.maxSteps, .maxMemory = memory, .importer = &script.imports}) {
    declarations.offerTo(sandbox);
    offerPrimitives(script);
    sandbox.prepare(script.prelude());
    const Outcome outcome = sandbox.load(script.file, script.source);
    declarations.close();
    if (!outcome.diagnostics.empty()) {
      const Diagnostic& first = outcome.diagnostics.front();
      throw VariantError(first.span, fmt::format("Error{}: {}", first.where, first.message));
    }
    if (outcome.failure)
      throw VariantError(placeOf(*outcome.failure, {.file = script.file}), outcome.failure->message);
  }

  std::size_t maxMemory;
  Declarations declarations;
  Sandbox sandbox;

  // For the call in progress.
  Subject* subject = nullptr;
  std::vector<std::string> printed;
  std::size_t printedBytes = 0;
  std::exception_ptr programsError;  ///< What a primitive threw.
  std::optional<std::string> refusal;

 private:
  void offerPrimitives(const Script& script) {
    for (const HookFamily& family : script.families) {
      for (const Primitive& primitive : family.primitives) {
        sandbox.define(primitive.name, primitive.arity,
                       [this, &primitive](auto arguments) { return reflect(primitive, arguments); });
      }
    }
    sandbox.describeHandles(
        [this](std::uint32_t handle) { return subject != nullptr ? subject->describe(handle) : "<mirror>"; });
    sandbox.define("_fail", 1, [](auto arguments) -> HostValue {
      throw RuntimeError(expect<std::string>(arguments[0], "_fail", "a string"));
    });
    sandbox.define("_refuse", 1, [this](auto arguments) -> HostValue {
      throw RuntimeError(refusal.emplace(expect<std::string>(arguments[0], "error", "a string")));
    });
  }

  HostValue reflect(const Primitive& primitive, Given arguments) {
    if (subject == nullptr) throw Misuse("There is no question to ask about.");
    sandbox.spend(std::exchange(subject->work, subject->work % kItemsPerStep) / kItemsPerStep);
    try {
      return primitive.run(*subject, arguments);
    } catch (const Misuse&) {
      throw;
    } catch (const std::runtime_error& error) {
      programsError = std::current_exception();
      throw Halt(HaltCause::Host, error.what());  // So that the hook can't catch it.
    }
  }

  void print(std::string_view text, std::uint32_t /*line*/) override {
    // The lines wait outside the hook's heap until it returns, so they need a bound of their own.
    if (printed.size() == kMostPrintedLines || printedBytes > maxMemory) return;
    printedBytes += printed.emplace_back(text).size();
  }
  void printError(std::string_view text, std::uint32_t line) override { print(text, line); }
  std::optional<std::string> readLine() override { return std::nullopt; }
};

Hooks::Hooks(std::shared_ptr<const Script> script, Settings settings)
    : script_(std::move(script)), settings_(std::move(settings)) {
  const Runner& runner =
      *idle_.emplace_back(std::make_unique<Runner>(*script_, settings_, script_->limits.maxMemory));
  declared_ = static_cast<const Declared&>(runner.declarations);
  library_ = runner.sandbox.library();
  library_.switches = declared_.switches;
  checkReservedNames(*script_, library_.unit);
  checkSpelling(*script_, library_.unit);
  for (const HookFamily& family : script_->families) {
    for (const Hook* hook : family.hooks) {
      const Function* function = runner.sandbox.function(hook->name);
      if (function == nullptr || (hook->isCommonWord && usesGlobal(library_.unit, hook->name))) continue;
      spans_[hook] = function->span;
      if (function->parameters.size() != hook->arity)
        throw VariantError(function->span,
                           fmt::format("The hook must be declared as {}({}).", hook->name, hook->parameters));
    }
  }
}

Hooks::~Hooks() = default;

bool Hooks::mentions(std::string_view member) const {
  const auto& names = library_.unit.names;
  return std::find(names.begin(), names.end(), member) != names.end();
}

std::unique_ptr<Hooks::Runner> Hooks::borrow(std::size_t maxMemory) {
  const std::lock_guard lock(mutex_);
  const auto found = std::find_if(idle_.begin(), idle_.end(),
                                  [&](const auto& runner) { return runner->maxMemory == maxMemory; });
  if (found != idle_.end()) {
    std::unique_ptr<Runner> runner = std::move(*found);
    idle_.erase(found);
    return runner;
  }
  try {
    return std::make_unique<Runner>(*script_, settings_, maxMemory);
  } catch (const VariantError& error) {
    throw Halt(HaltCause::Memory, error.what());  // The top level has run before, with more room.
  }
}

Marshalled Hooks::ask(const Hook& hook, Subject& subject) {
  std::unique_ptr<Runner> runner = borrow(std::min(script_->limits.maxMemory, subject.maxMemory()));
  runner->subject = &subject;
  Sandbox::Reply reply = runner->sandbox.call(hook.entry, hook.name);
  runner->subject = nullptr;
  const std::exception_ptr programsError = std::exchange(runner->programsError, nullptr);
  const std::optional<std::string> refusal = std::exchange(runner->refusal, std::nullopt);
  const bool refused = reply.failure && refusal == reply.failure->message;
  const std::vector<std::string> printed = std::exchange(runner->printed, {});
  runner->printedBytes = 0;
  const bool hasRunsLimit = runner->maxMemory < script_->limits.maxMemory;
  // After a fault the script's state can't be trusted.
  if (!reply.failure || refused) {
    const std::lock_guard lock(mutex_);
    idle_.push_back(std::move(runner));
  }
  for (const std::string& line : printed) subject.log(line);
  if (reply.steps > kFreeSteps) subject.spend(reply.steps - kFreeSteps);
  if (programsError) std::rethrow_exception(programsError);
  if (reply.failure) fail(hook, *reply.failure, refused, hasRunsLimit);
  return std::move(reply.value);
}

void Hooks::fail(const Hook& hook, const Failure& failure, bool isRefusal, bool hasRunsLimit) const {
  const std::string place = placeOf(failure, spans_.at(&hook)).place();
  if (isRefusal) throw Refusal(failure.message, {"The model refused that, at " + place + "."});
  // No option raises a hook's own limits, so they must not pass for the run's.
  if (failure.halt)
    throw Halt(failure.halt == HaltCause::Memory && hasRunsLimit ? HaltCause::Memory : HaltCause::Host,
               place + ": " + failure.message);
  std::vector<std::string> notes = failure.notes;
  for (std::size_t i = 1; i < std::min(failure.trace.size(), kMostTraceNotes); ++i)
    notes.push_back(fmt::format("Called from {}.", failure.trace[i].span.place()));
  notes.push_back(fmt::format("That was in {} of {}.", hook.title(), script_->file.text()));
  throw RuntimeError(place + ": " + failure.message, std::move(notes));
}

void Hooks::blame(const Hook& hook, const std::string& problem) const {
  throw RuntimeError(fmt::format("{}: The hook {}() {}", spans_.at(&hook).place(), hook.name, problem));
}

}  // namespace paralox::scripted
