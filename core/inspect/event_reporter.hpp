#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/host/errors.hpp"
#include "paralox/core/inspect/describer.hpp"
#include "paralox/core/observe/observer.hpp"
#include "paralox/core/state/reporter.hpp"

namespace paralox {

/// Turns what an observed machine does into events. A machine that nobody observes has none.
///
/// It hears of a run in two ways, and neither costs an unobserved run anything. The compiler puts `Note`
/// instructions beside statements and uses of variables. And the linker marks the instructions that
/// `watches` names, which then go through `watch` in place of their fast paths.
class EventReporter final : public Reporter {
 public:
  EventReporter(Machine& machine, Observer& observer)
      : machine_(machine), observer_(observer), describer_(machine) {}

  [[nodiscard]] bool watches(Op op, const Code& code) const override;
  void watch(void (*run)(Machine&)) override;
  void note(const NoteInfo& note, const Global* global, Value value) override;
  void failed(const RuntimeError& error) override;
  void sendsWord(const Name& name, const Value* window, std::size_t argumentCount) override;
  void searched(Value holder, Event::Search::Sought sought, const Name& name, bool found) override;
  void weighed(Value method, const Name* className, Event::Candidate::Standing standing,
               std::string verdict) override;
  void because(std::string_view rule, std::string_view text) override;
  void writesTo(Value holder) override;
  void callsBuiltIn(const Builtin& builtin) override;
  void created(Value object) override;
  void sweep() override { describer_.sweep(); }

  [[nodiscard]] Describer& describer() { return describer_; }

 private:
  /// A declaration that holds a global's name for a while, under dynamic scope.
  struct Binding {
    std::size_t hiddenIndex;
    Span declaration;
  };
  struct Declarations {
    Span topLevel;
    std::vector<Binding> bindings;
  };
  /// What a Return will say of an operation that has entered a function.
  struct Unfinished {
    std::size_t frame;  ///< The one that waits for the result.
    Event::Kind kind;
    bool isSuper;
    Span span;
    std::size_t depth;
    std::string name;
    std::shared_ptr<const FunctionInfo> callee;
    std::unique_ptr<ValueInfo> subject;
  };
  struct Searched {
    Value holder;
    Event::Search::Sought sought;
    const Name* name;
  };

  [[nodiscard]] std::size_t frame() const;
  Event start(Event::Kind kind);
  Declarations& declarationsOf(const Global& global);
  void watchLookUp(void (*run)(Machine&));
  void startLookUp();
  void describeOperands(Value subject, const Value* window, std::size_t argumentCount);
  void describeEntry(std::size_t caller);
  void returned(Value result);
  void watchClosure(void (*run)(Machine&));
  void watchMethod(void (*run)(Machine&), Value holder, Value method);

  Machine& machine_;
  Observer& observer_;
  Describer describer_;
  std::optional<Event> current_;    ///< The look-up being watched.
  std::vector<Searched> searched_;  ///< By that look-up, during which nothing moves.
  bool errorReported_ = false;
  std::vector<std::size_t> frames_;     ///< Where those start that have had events, outermost first.
  std::vector<Unfinished> unfinished_;  ///< Outermost first.
  std::unordered_map<const Global*, Declarations> declarations_;
};

}  // namespace paralox
