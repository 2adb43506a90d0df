// Loads a model's script and calls its hooks. They run in a sandbox, a machine apart from the program's, so
// that they can't disturb it. This file also turns their faults into errors that name the script's line.

#include "paralox/scripted/hooks.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <map>
#include <unordered_map>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/syntax/lexer.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox::scripted {
namespace {

constexpr const char* kPrelude =
#include "prelude.inc"
    ;

struct HookInfo {
  const char* name;
  const char* parameters;
  std::size_t arity;
  const char* entry;  ///< In the prelude.
};

constexpr std::array kHooks{
    HookInfo{"order", "lines", 1, "_runOrder"},   HookInfo{"lookup", "ask", 1, "_runLookup"},
    HookInfo{"next", "ask", 1, "_runNext"},       HookInfo{"choose", "ask, methods", 2, "_runChoose"},
    HookInfo{"bind", "ask, slot", 2, "_runBind"}, HookInfo{"write", "ask", 1, "_runWrite"},
    HookInfo{"define", "ask", 1, "_runDefine"},   HookInfo{"construct", "ask", 1, "_runConstruct"},
    HookInfo{"missing", "ask", 1, "_runMissing"}, HookInfo{"reflect", "ask", 1, "_runReflect"},
};

const HookInfo& infoOf(Hook hook) { return kHooks[static_cast<std::size_t>(hook)]; }

/// Only the steps past these count against the program, so that ordinary hooks cost the same cached or not.
constexpr std::uint64_t kFreeSteps = 2000;
constexpr std::size_t kMostPrintedLines = 1000;
constexpr std::size_t kMostTraceNotes = 4;

/// Where it arose, or else `otherwise`.
Span placeOf(const Failure& failure, const Span& otherwise) {
  return failure.trace.empty() ? otherwise : failure.trace.front().span;
}

}  // namespace

/// The script, loaded in a sandbox.
class Hooks::Runner final : Host {
 public:
  Runner(const Script& script, const Settings& settings, std::size_t memory)
      : maxMemory(memory),
        declarations(script.bases, settings),
        sandbox(script.bases.parse("classes").semantics(), *this,
                {.maxSteps = script.limits.maxSteps, .maxMemory = memory}) {
    declarations.offerTo(sandbox);
    offerPrimitives();
    sandbox.prepare(kPrelude);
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
  Mirrors* mirrors = nullptr;
  HostValue::List lines;
  std::span<Type* const> ancestors;
  std::vector<std::string> printed;
  std::size_t printedBytes = 0;
  std::exception_ptr programsError;  ///< What the query threw.
  std::optional<std::string> refusal;

 private:
  void offerPrimitives() {
    for (const Mirrors::Primitive& primitive : Mirrors::primitives()) {
      sandbox.define(primitive.name, primitive.arity,
                     [this, &primitive](auto arguments) { return reflect(primitive, arguments); });
    }
    sandbox.define("_lines", 0, [this](auto /*arguments*/) { return lines; });
    sandbox.define("_ancestorName", 1, [this](auto arguments) {
      const Name* name = ancestors[indexFrom(arguments[0], ancestors.size())]->name;
      return name != nullptr ? HostValue(name->text) : HostValue();
    });
    sandbox.define("_fail", 1, [](auto arguments) -> HostValue {
      throw RuntimeError(expect<std::string>(arguments[0], "_fail", "a string"));
    });
    sandbox.define("_refuse", 1, [this](auto arguments) -> HostValue {
      throw RuntimeError(refusal.emplace(expect<std::string>(arguments[0], "error", "a string")));
    });
  }

  HostValue reflect(const Mirrors::Primitive& primitive, std::span<const HostValue> arguments) {
    if (mirrors == nullptr) throw Misuse("There is no question to ask about.");
    try {
      return primitive.run(*mirrors, arguments);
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

namespace {

/// The names that start with an underscore, each with its first place.
std::map<std::string, Extent> underscoredNames(std::string_view source) {
  const std::string text = normalizeSource(source);
  std::vector<Diagnostic> none;
  Lexer lexer(text, none);
  std::map<std::string, Extent> names;
  for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
    if (token.text.starts_with('_')) names.emplace(token.text, token.span);
  }
  return names;
}

/// The script and the prelude share their globals.
void checkReservedNames(const Script& script) {
  static const auto kReserved = underscoredNames(kPrelude);
  for (const auto& [name, where] : underscoredNames(script.source)) {
    if (kReserved.contains(name))
      throw VariantError(where.in(script.file),
                         fmt::format("The name '{}' is reserved in a model. Choose another.", name));
  }
}

/// A function that nothing calls, and whose name is nearly a hook's, was meant as that hook.
void checkSpelling(const Unit& unit) {
  std::vector<std::string> hooks;
  hooks.reserve(kHooks.size());
  for (const HookInfo& hook : kHooks) hooks.emplace_back(hook.name);
  std::vector<std::string> used = hooks;
  for (const Function& function : unit.functions) {
    for (const Instruction& each : function.code) {
      if (each.op == Op::GetGlobal) used.emplace_back(unit.globals[each.k].name);
    }
  }
  for (const Function& function : std::span(unit.functions).subspan(1)) {
    const auto declares = [&](const GlobalName& global) { return global.name == function.name; };
    if (std::none_of(unit.globals.begin(), unit.globals.end(), declares) ||
        std::count(used.begin(), used.end(), function.name) > 0)
      continue;
    if (const auto meant = closestName(function.name, hooks)) {
      throw VariantError(
          function.span,
          fmt::format("'{}' is no hook, and nothing calls it. Did you mean '{}'?", function.name, *meant));
    }
  }
}

}  // namespace

Hooks::Hooks(std::shared_ptr<const Script> script, Settings settings)
    : script_(std::move(script)), settings_(std::move(settings)) {
  const Runner& runner =
      *idle_.emplace_back(std::make_unique<Runner>(*script_, settings_, script_->limits.maxMemory));
  if (!runner.declarations.base)
    throw VariantError(std::string(script_->file.text()) +
                       R"(: A model must name its base, as in base("classes");)");
  base_ = *runner.declarations.base;
  meaning_ = runner.declarations.meaning;
  rules_ = runner.declarations.rules;
  ownRules_ = runner.declarations.ownRules;
  modifiers_ = runner.declarations.modifiers;
  library_ = runner.sandbox.library();
  checkReservedNames(*script_);
  checkSpelling(library_.unit);
  for (std::size_t i = 0; i < kHooks.size(); ++i) {
    const Function* function = runner.sandbox.function(kHooks[i].name);
    if (function == nullptr) continue;
    spans_[i] = function->span;
    if (function->parameters.size() != kHooks[i].arity)
      throw VariantError(spans_[i], fmt::format("The hook must be declared as {}({}).", kHooks[i].name,
                                                kHooks[i].parameters));
  }
}

Hooks::~Hooks() = default;

std::unique_ptr<Hooks::Runner> Hooks::borrow(const RunOptions& limits) {
  const std::size_t maxMemory = std::min(script_->limits.maxMemory, limits.maxMemory);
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

Marshalled Hooks::ask(Hook hook, Mirrors& mirrors) {
  std::unique_ptr<Runner> runner = borrow(mirrors.query().options());
  runner->mirrors = &mirrors;
  return run(hook, std::move(runner), &mirrors.query());
}

Marshalled Hooks::askOrder(std::span<const Types> orders, Types& ancestors, const RunOptions& limits) {
  std::unique_ptr<Runner> runner = borrow(limits);
  std::unordered_map<const Type*, std::size_t> handles;
  runner->lines.clear();
  for (const Types& order : orders) {
    HostValue::List line;
    for (Type* type : order) {
      const auto [entry, isNew] = handles.try_emplace(type, ancestors.size());
      if (isNew) ancestors.push_back(type);
      line.emplace_back(static_cast<double>(entry->second));
    }
    runner->lines.emplace_back(std::move(line));
  }
  runner->ancestors = ancestors;
  return run(Hook::Order, std::move(runner), nullptr);
}

Marshalled Hooks::run(Hook hook, std::unique_ptr<Runner> runner, Query* query) {
  Sandbox::Reply reply = runner->sandbox.call(infoOf(hook).entry);
  runner->mirrors = nullptr;
  runner->ancestors = {};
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
  if (query != nullptr) {
    for (const std::string& line : printed) query->log(line);
    if (reply.steps > kFreeSteps) query->spend(reply.steps - kFreeSteps);
  }
  if (programsError) std::rethrow_exception(programsError);
  if (!reply.failure) return std::move(reply.value);

  const Failure& failure = *reply.failure;
  const std::string place = placeOf(failure, spanOf(hook)).place();
  if (refused) throw RuntimeError(failure.message, {"The model refused that, at " + place + "."});
  // No option raises a hook's own limits, so they must not pass for the run's.
  if (failure.halt)
    throw Halt(failure.halt == HaltCause::Memory && hasRunsLimit ? HaltCause::Memory : HaltCause::Host,
               place + ": " + failure.message);
  std::vector<std::string> notes = failure.notes;
  for (std::size_t i = 1; i < std::min(failure.trace.size(), kMostTraceNotes); ++i)
    notes.push_back(fmt::format("Called from {}.", failure.trace[i].span.place()));
  notes.push_back(fmt::format("That was in {} of {}.", titleOf(hook), script_->file.text()));
  throw RuntimeError(place + ": " + failure.message, std::move(notes));
}

std::string Hooks::titleOf(Hook hook) { return fmt::format("the hook {}()", infoOf(hook).name); }

void Hooks::blame(Hook hook, const std::string& problem) const {
  throw RuntimeError(fmt::format("{}: The hook {}() {}", spanOf(hook).place(), infoOf(hook).name, problem));
}

}  // namespace paralox::scripted
