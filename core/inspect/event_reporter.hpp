#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "paralox/core/code/code.hpp"
#include "paralox/core/host/errors.hpp"
#include "paralox/core/observe/observer.hpp"

namespace paralox {

/// Turns what an observed machine does into events. A machine that nobody observes has none.
class EventReporter {
 public:
  EventReporter(Machine& machine, Observer& observer) : machine_(machine), observer_(observer) {}

  /// Runs the look-up that the machine is at by its slow path, and reports it.
  void watch(void (*slowPath)(Machine&));
  /// The machine is at a `Note`.
  void note(const NoteInfo& note, const Global* global, Value value);
  void failed(const RuntimeError& error);

  // For whoever takes part in the look-up being watched.
  void sendsWord(const Name& name, const Value* window, std::size_t argumentCount);
  void searched(Value holder, std::string_view slotKind, const Name& name, bool found);
  void weighed(Event::Candidate candidate);
  void because(std::string_view rule, std::string_view text);
  void writesTo(Value holder);
  void callsBuiltIn(std::string_view name);
  void created(Value object);

  /// Counts the objects made, from 1.
  [[nodiscard]] std::optional<std::size_t> numberOf(Cell* object) const;
  void sweep();

 private:
  struct Tag;
  /// A declaration that holds a global's name for a while, under dynamic scope.
  struct Binding {
    std::size_t hiddenIndex;
    std::uint32_t line;
  };
  struct Declarations {
    std::uint32_t topLevel = 0;
    std::vector<Binding> bindings;
  };

  Event start(Event::Kind kind);
  void startLookUp();
  void describeOperands(Value subject, const Value* window, std::size_t argumentCount);
  void describeOutcome(const Insn& insn, std::size_t frame);
  Declarations& declarationsOf(const Global& global);

  Machine& machine_;
  Observer& observer_;
  std::optional<Event> current_;
  bool errorReported_ = false;
  std::vector<std::size_t> frames_;  ///< Where those start that have had events, outermost first.
  std::unordered_map<const Global*, Declarations> declarations_;
  std::unordered_multimap<std::uint32_t, Tag*> tags_;  ///< Weak, by identity hash.
  std::size_t objectCount_ = 0;
};

}  // namespace paralox
