#pragma once

#include <span>

#include "paralox/scripted/objects/mirrors.hpp"
#include "paralox/scripted/objects/object_hooks.hpp"
#include "paralox/scripted/script/hooks.hpp"

namespace paralox::scripted {

/// Scripts that are stacked on each other, the top one first.
using Layers = std::span<const std::shared_ptr<Hooks>>;

/// One question, put to the scripts' hooks from the top down, and to the base where they all give nil. The
/// plans are ordinary ones, so they are cached and compiled like a built-in model's.
class Inquiry {
 public:
  Inquiry(Query& query, const Base& base, Layers layers)
      : query_(query), base_(base), model_(*base.model), layers_(layers) {}

  Plan read();
  Plan send();
  Plan operate();
  Plan call();
  Plan write();
  Plan define();
  Plan create();
  Plan declare();
  bool reflects(const Slot& slot);

 private:
  /// What a hook returned. At most one of the last five is set.
  struct Answer {
    const Hook* hook = nullptr;  ///< Null if all gave nil.
    const Hooks* layer = nullptr;
    bool isFalse = false;
    std::optional<Slot> slot = {};
    std::optional<Holder> value = {};
    std::optional<Plan> plan = {};  ///< For a function, or what `calling` gives.
    std::optional<std::vector<Holder>> list = {};
    std::string text = {};

    explicit operator bool() const { return hook != nullptr; }
    [[noreturn]] void refuse(const std::string& choices) const {
      layer->blame(*hook, "must return " + choices + " or nil.");
    }
  };
  /// What a model below gave when `ask.base()` asked it. If it were asked again for the final answer, each
  /// model in a stack would double the time.
  struct Remembered {
    const Hooks* layer;
    const Hook* hook;
    Ask ask;
    Answer answer;
  };
  /// Whose field a `var` in a class declares.
  enum class Owner { AsTheBaseSays, Class, Instance, Nobody };

  // inquiry_answers.cpp
  [[nodiscard]] bool has(const Hook& hook) const;
  [[nodiscard]] Ask asking(const char* kind, const Name& name) const;
  Answer consult(std::size_t layer, const Hook& hook, const Ask& ask);
  Answer run(std::size_t layer, const Hook& hook, const Ask& ask);
  /// The first that is not nil, from the top down.
  Answer consult(const Hook& hook, const Ask& ask);
  void interpret(const Marshalled& returned, const Mirrors& mirrors, const Ask& ask, Answer& answer);
  static Plan planFor(const Mirrors::Calling& calling);
  /// The same question, for the models below that one.
  [[nodiscard]] Inquiry under(std::size_t layer);
  std::optional<Plan> planBelow(std::size_t layer, const Hook& hook, const Ask& ask);
  Plan proceeding(std::size_t layer, const Hook& hook, const Ask& ask);
  /// For the hooks that pick a slot.
  static Answer picked(Answer answer);

  // inquiry.cpp
  Answer find(const Ask& ask, bool looksUp, bool chooses);
  Plan calling(const Answer& answer);
  Plan orMissing(const Ask& ask, const std::function<Plan()>& makePlan);
  Plan bound(Plan plan, Ask ask);
  Plan callGeneric(const Name& name);
  Plan callMarked(const Holder& function);
  /// What the hook `call` makes of the call of a marked function, if anything.
  std::optional<Plan> wrapping(const Ask& ask);
  Plan construct(const Holder& type);
  Plan intercepted(Plan plan);
  std::optional<Plan> store(const Hook& hook, const Ask& ask);
  [[nodiscard]] std::optional<Slot> definedMember();
  Owner ownerOf(const Slot& variable, const Holder& holder, const Name& name);
  Plan withOwnVariables(Plan plan);

  Query& query_;
  const Base& base_;
  const ObjectModel& model_;
  Layers layers_;
  /// Whether the plan is for `ask.base()`, where a hook's function must stay one that can be called.
  bool isForHook_ = false;
  std::shared_ptr<std::vector<Remembered>> remembered_;  ///< Shared with those below.
};

}  // namespace paralox::scripted
