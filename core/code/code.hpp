#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/code/quick_ops.hpp"
#include "paralox/core/runtime/shape_tree.hpp"

// Code as a machine runs it. The compiler's instructions are compact, and name things by number. Loading
// turns each into an `Insn`, which holds addresses instead, and which is rewritten as the program runs to
// suit what it has met.
namespace paralox {

struct Global;
struct Insn;
struct Library;
struct Machine;
struct QuerySite;
struct Site;
struct Stub;

/// Runs an instruction, and by tail calls all that follow. The last argument is the steps left in the slice.
using Handler = void (*)(Insn*, Value*, Machine&, std::int64_t, Value, double);

/// Which operand, if any, is certain to be the result of the instruction before. That one can be taken from a
/// processor register, without a load.
enum class Forwarded : std::uint8_t { None, A, B, C };

/// An instruction as loaded: its handler, its operands looked up, and its site's cache.
///
/// What the next instructions must wait for, a slot's place or a callee's entry, is kept here and not
/// behind a pointer. The processor runs ahead of a guard, but never ahead of an address.
struct Insn {
  Handler handler = nullptr;
  Quick quick = Quick::Finish;
  Forwarded forwarded : 2 = Forwarded::None;
  bool watched : 1 = false;  ///< It is observed, or its look-ups are counted.
  bool entersTier : 1 = false;
  bool sawText : 1 = false;     ///< An addition has joined strings.
  std::uint8_t deopts : 2 = 0;  ///< How often machine code has guessed wrong about it.
  bool mayRunOnce : 1 = false;  ///< It is in a very long function, and its look-up has not run yet.
  Register a = 0;
  Register b = 0;  ///< In `GetField` and `SetField`: a window past the frame, for calling an accessor.
  Register c = 0;  ///< In a jump: the steps that it costs, 1 backwards and 0 forwards.

  struct Cache {
    ShapeId shape;  ///< The shape that it expects. With several stubs, the mask of their table.
    std::uint32_t site;
  };
  struct Field {
    std::uint32_t word;
    ShapeId next;
  };
  union {
    Value constant = {};
    Global* global;
    const Code* code;
    Name* name;
    const NoteInfo* note;
    Cache cache;
    std::uint32_t line;
  };
  union {
    Insn* target = nullptr;
    const Stub* stub;
    Stub* const* table;
    const Global* noted;
    std::uint64_t argumentCount;
    const SiteInfo* siteInfo;  ///< This and `siteName` last until the instruction has a site.
  };
  union {
    Insn* entry = nullptr;
    Field field;
    Name* siteName;
    Site* operatorSite;       ///< In an operator: null until it meets an object.
    const void* machineCode;  ///< Before a function's entry: what machine code calls.
  };

  [[nodiscard]] Op op() const { return originalOf(quick); }
};

/// A loaded function. It lives as long as its machine.
struct Code {
  /// A spare instruction stands at each end, so that fusing can always look at the neighbours. The one
  /// before the entry has this code, and its `directCount` and `cost` as `argumentCount` and `c`.
  Insn* entry = nullptr;
  /// What a call must pass, the receiver included, to enter unchecked. No count will do if it has
  /// annotations, or a modifier that the model has declared.
  std::uint64_t directCount = 0;
  /// The steps that a call costs. A function that neither calls nor loops is free, and can't overflow the
  /// stack, so a site that skips its frame changes no result.
  std::int64_t cost = 1;
  ShapeId closureShape = 0;
  Kind closureKind = Kind::Closure;
  bool isHidden = false;  ///< Part of a built-in or of the model, and left out of traces.
  /// It is free, but could recurse without end if it ran as an accessor or an operator. So that costs a step.
  bool paysIfImplicit = false;
  bool isInlinable = true;           ///< Machine code may put it in line.
  const Library* library = nullptr;  ///< Of the model's that it is from, if any.
  const Code* outer = nullptr;       ///< In which it is written. Null for a script.
  /// If it is a sequence (dispatch/sequence.hpp): which of its captures is the call that the program asked
  /// for.
  std::optional<std::uint32_t> mainStep;
  const QuerySite* forwards = nullptr;  ///< If it is a forwarder (vm/forwarders.hpp): whose question it puts.
  const Function* method = nullptr;     ///< The innermost method in which it is written: perhaps itself.
  std::span<const CaptureSource> captures;
  const Function* function = nullptr;
  const SourceMap* source = nullptr;
  Buffer<Name*> ownFields;
  Name* uniqueName = nullptr;  ///< For a variable's initializer: a name for a field that only it declares.
  std::uint32_t size = 0;      ///< In instructions.

  [[nodiscard]] std::size_t indexOf(const Insn* insn) const { return static_cast<std::size_t>(insn - entry); }
  [[nodiscard]] Span spanOf(const Insn* insn) const {
    return source->spanAt(function->positions[indexOf(insn)]);
  }
};

inline const Code& codeOf(const Cell* closure) {
  return *static_cast<const Closure*>(closure)->entry[-1].code;
}

}  // namespace paralox
