#pragma once

#include <string>
#include <string_view>

#include "paralox/core/code/code.hpp"
#include "paralox/core/host/errors.hpp"
#include "paralox/core/observe/event.hpp"

namespace paralox {

/// What the machine tells of a run that is observed. `EventReporter` turns it into events, and reads the
/// whole machine to do so. This interface lets the machine's parts speak to it without depending on it.
class Reporter {
 public:
  virtual ~Reporter() = default;

  /// Whether such an instruction, which is no look-up, must go through `watch`.
  [[nodiscard]] virtual bool watches(Op op, const Code& code) const = 0;
  /// Runs the instruction that the machine is at by calling `run`, and reports it.
  virtual void watch(void (*run)(Machine&)) = 0;
  /// The machine is at a `Note`.
  virtual void note(const NoteInfo& note, const Global* global, Value value) = 0;
  virtual void failed(const RuntimeError& error) = 0;

  // For whoever takes part in the look-up being watched.
  virtual void sendsWord(const Name& name, const Value* window, std::size_t argumentCount) = 0;
  virtual void searched(Value holder, Event::Search::Sought sought, const Name& name, bool found) = 0;
  virtual void weighed(Value method, const Name* className, Event::Candidate::Standing standing,
                       std::string verdict) = 0;
  virtual void because(std::string_view rule, std::string_view text) = 0;
  virtual void writesTo(Value holder) = 0;
  virtual void callsBuiltIn(const Builtin& builtin) = 0;
  virtual void created(Value object) = 0;

  /// After a major collection's marking.
  virtual void sweep() = 0;
};

}  // namespace paralox
