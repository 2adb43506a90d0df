#pragma once

#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/code/tier.hpp"
#include "paralox/core/heap/names.hpp"
#include "paralox/core/heap/tracer.hpp"
#include "paralox/core/support/buffer.hpp"
#include "paralox/core/support/hash_map.hpp"

// The top-level variables. Under some rules of scope, declaring a name again makes a new variable, while
// earlier code goes on using the old one. Each of those is a "version" of the name.
namespace paralox {

/// A top-level variable. Code holds its address.
struct Global {
  /// The variable's value. While it is not declared: what the bare name means then, or unset.
  Value value = Value::unset();
  bool declared = false;
  bool isFromModel = false;  ///< The model has declared it, and the program has not.
  bool published = false;    ///< A class body has a method of this name, so the bare name means `generic`.
  bool isAssigned = false;   ///< Some loaded code assigns it.
  bool isBound = false;      ///< Some loaded code binds it dynamically.
  std::uint32_t otherVersion = 0;  ///< The one of this name that was loaded before it, or 0.
  Name* name = nullptr;
  Value builtIn = Value::unset();
  Value generic = Value::unset();
  Watched watched = {};  ///< Tells machine code of any change but an assignment or a dynamic binding.

  /// Tells the machine code and the plans that took it for a constant.
  void announceChange() {
    isFromModel = false;
    watched.changed();
    if (name->isRead) name->validity.kill();
  }
  void define(Value first) {
    value = first;
    declared = true;
  }
  void undeclare() {
    value = published ? generic : builtIn;
    declared = false;
  }
};

class Globals {
 public:
  explicit Globals(Names& names) : names_(names) { lastVersions_.max_load_factor(kFullTable); }

  /// Version 0 is the one that is found by name. Any other is unique among all names.
  Global& get(const Name& name, std::uint32_t version);
  Global& byName(const Name& name) { return name.global != 0 ? globals_[name.global - 1] : get(name, 0); }
  /// The global itself, or a hidden one that holds one of its types.
  Global& partOf(Global& global, GlobalPart part);
  /// The one that is found by name, or null.
  [[nodiscard]] const Global* find(const Name& name) const {
    return name.global != 0 ? &globals_[name.global - 1] : nullptr;
  }
  /// The newest version that has a value.
  [[nodiscard]] std::optional<std::uint32_t> visibleVersion(const Name& name) const;
  [[nodiscard]] std::uint32_t nextVersion() const { return std::max(byVersion_.size(), 1U); }
  [[nodiscard]] const std::deque<Global>& all() const { return globals_; }

  /// Under dynamic scope a local lives in the global of its name, and what was there waits on a stack.
  struct Hidden {
    Global* global;
    Value value;  ///< Unset if it was not declared.
    const Value* frame;
  };
  [[nodiscard]] bool canBindQuickly() const { return hiddenTop_ != hiddenEnd_; }
  void makeRoomToBind();
  void bind(Global& global, Value value, const Value* frame) {
    *hiddenTop_++ = {&global, global.declared ? global.value : Value::unset(), frame};
    global.define(value);
  }
  void unbind() {
    const Hidden& hidden = *--hiddenTop_;
    hidden.global->value = hidden.value;
    if (hidden.value.isUnset()) hidden.global->undeclare();
  }
  /// Undoes the bindings of the frames above this one.
  void unbindAbove(const Value* frame) {
    while (hiddenTop_ != hidden_.data() && hiddenTop_[-1].frame > frame) unbind();
  }
  std::span<Hidden> hidden() { return {hidden_.data(), hiddenTop_}; }

  // References, so that machine code can bind and unbind.
  [[nodiscard]] Hidden* const& hiddenTop() const { return hiddenTop_; }
  [[nodiscard]] Hidden* const& hiddenEnd() const { return hiddenEnd_; }

  void trace(Tracer& tracer);

 private:
  Hidden* hiddenTop_ = nullptr;
  Hidden* hiddenEnd_ = nullptr;
  std::vector<Hidden> hidden_;
  Names& names_;
  std::deque<Global> globals_;
  std::map<std::pair<const Global*, GlobalPart>, Global> types_;
  Buffer<Global*> byVersion_;
  HashMap<const Name*, std::uint32_t> lastVersions_;
};

}  // namespace paralox
