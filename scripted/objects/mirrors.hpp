#pragma once

#include <functional>
#include <optional>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "paralox/objmodel/object_model.hpp"
#include "paralox/scripted/script/subject.hpp"

namespace paralox::scripted {

/// The built-in model at the bottom of a stack of scripts.
struct Base {
  std::shared_ptr<const ObjectModel> model;
  bool dispatchesOnThis;  ///< A method in a class body is as if its `this` were annotated with the class.
};

/// What a hook is told at once, as `ask`.
struct Ask {
  const char* kind;
  const Name* name;
  std::optional<Holder> receiver;
  std::size_t count;
  std::optional<Slot> member = {};
  /// False if the receiver is another value than the query's, such as an object that is being called.
  bool hasQuerysReceiver = true;

  [[nodiscard]] bool isSameAs(const Ask& other) const;
};

bool isSame(const std::optional<Holder>& one, const std::optional<Holder>& other);
bool isSame(const std::optional<Slot>& one, const std::optional<Slot>& other);

/// One question as a hook sees it. Whatever the hook learns comes from the query, which therefore knows what
/// the answer rests on.
class Mirrors final : public Subject {
 public:
  struct Member {
    Slot slot;
    const Name* name;
  };
  struct ScopeMirror {
    Scope scope;  ///< Without its name, which may not last.
    std::string name;
  };
  /// The answer that `calling` makes. The receiver is a value itself, or a field.
  struct Calling {
    Slot method;
    Slot receiver;
  };
  /// What a handle stands for. The first kind is `ask`.
  using Entry = std::variant<std::monostate, Holder, Member, ScopeMirror, Calling>;

  /// The models under the hook's.
  struct Below {
    std::function<std::optional<Plan>()> plan;  ///< Their answer, if they have one.
    std::function<Plan()> proceeding;           ///< To enter a function that does what they would.
    std::function<bool(const Plan&)> isCode;    ///< Whether one of their hooks made it.
  };

  Mirrors(Query& query, const Base& base, const Ask& ask, Below below)
      : query_(query), base_(base), ask_(ask), below_(std::move(below)) {}

  [[nodiscard]] const Entry& at(std::size_t handle) const;
  /// A value's handle stands for the value itself.
  [[nodiscard]] Slot slotAt(std::size_t handle) const;
  /// The same for a function that captures it, and may `apply` it.
  [[nodiscard]] Slot capturedAt(std::size_t handle) const;
  /// The whole plan, if the handle is what `ask.base()` or `ask.proceed` gave.
  [[nodiscard]] std::optional<Plan> planBelow(std::size_t handle) const;

  std::string describe(std::uint32_t handle) override;
  [[nodiscard]] std::size_t maxMemory() const override { return query_.options().maxMemory; }
  void log(std::string_view text) override { query_.log(text); }
  void spend(std::uint64_t steps) override { query_.spend(steps); }

  // The primitives of prelude.lox. First those about the question, values and places, in mirrors.cpp.
  HostValue question(Given arguments);
  HostValue member(Given arguments);
  HostValue argument(Given arguments);
  HostValue declaredType(Given arguments);
  HostValue home(Given arguments);
  HostValue classOf(Given arguments);
  HostValue global(Given arguments);
  HostValue switchedOn(Given arguments);
  HostValue answerBelow(Given arguments);
  HostValue proceeding(Given arguments);
  HostValue because(Given arguments);
  HostValue facts(Given arguments);
  HostValue typeName(Given arguments);
  HostValue order(Given arguments);
  HostValue parents(Given arguments);
  HostValue distance(Given arguments);
  HostValue items(Given arguments);
  HostValue valueIn(Given arguments);
  HostValue holds(Given arguments);
  HostValue plain(Given arguments);
  HostValue place(Given arguments);
  HostValue calling(Given arguments);
  // mirrors_members.cpp
  HostValue caller(Given arguments);
  HostValue slots(Given arguments);
  HostValue slotsAlong(Given arguments);
  HostValue rivals(Given arguments);
  HostValue declarations(Given arguments);
  HostValue holder(Given arguments);
  HostValue modifiers(Given arguments);
  HostValue annotation(Given arguments);
  HostValue parameters(Given arguments);
  HostValue candidates(Given arguments);

 private:
  class Search;

  std::size_t add(Entry entry);
  std::size_t handleOf(const Holder& value);
  HostValue mirror(const Holder& value) { return static_cast<double>(handleOf(value)); }
  HostValue mirror(const Slot& slot, const Name* name = nullptr);
  HostValue mirror(const Scope& scope);
  template <class Thing>
  HostValue mirror(const std::optional<Thing>& thing) {
    return thing ? mirror(*thing) : HostValue();
  }
  template <class Range>
  HostValue mirrorAll(const Range& all) {
    HostValue::List handles;
    for (const auto& each : all) handles.push_back(mirror(each));
    work += handles.size();
    return handles;
  }
  [[nodiscard]] std::size_t handleFrom(const HostValue& handle) const {
    return indexFrom(handle, entries_.size());
  }
  [[nodiscard]] Slot slotFor(const HostValue& handle) const { return slotAt(handleFrom(handle)); }
  [[nodiscard]] Holder valueFor(const HostValue& handle) const { return slotFor(handle).holder; }
  [[nodiscard]] const Name& nameFor(const HostValue& text) const { return query_.nameFor(textFrom(text)); }

  HostValue mirrorBelow(const std::optional<Plan>& plan);
  /// Where the receiver has this method, if it does.
  std::optional<Slot> slotOf(const Function& method);
  bool isReachedByOneLine(const Holder& ancestor);
  Order orderOf(const Holder& value);
  Order searchOrder();
  std::string titleOf(const Holder& value);
  /// The shape of the method in a slot, or of the initializer of the `var` that declares a field.
  const Shape* declarationOf(const Slot& slot);
  /// That, or else of the function that a field holds.
  const Shape* functionIn(const Slot& slot);

  Query& query_;
  const Base& base_;
  const Ask& ask_;
  Below below_;
  std::unordered_map<std::size_t, Plan> plansBelow_;  ///< By handle.
  std::optional<std::size_t> needsForwarder_;         ///< The handle of one that is more than its slot.
  std::vector<Entry> entries_{{}};                    ///< The first is `ask`.
  std::unordered_map<const Type*, std::size_t> typeHandles_;
  std::vector<std::size_t> otherHandles_;
  std::unordered_map<std::uint64_t, std::size_t> slotHandles_;
  /// The places in one value's order, for a hook that asks it about many types.
  std::size_t measured_ = 0;
  std::unordered_map<const Type*, std::size_t> distances_;
};

}  // namespace paralox::scripted
