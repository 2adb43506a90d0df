// A model whose answers come from a Lox script. For each query it asks the script's hook, turns what that
// returns into a plan, and leaves the rest to the base model. The plans are ordinary ones, so they are cached
// and compiled like a built-in model's.

#include "paralox/scripted/scripted_model.hpp"

#include <algorithm>

namespace paralox::scripted {
namespace {

using Sort = Marshalled::Sort;

/// What a hook returned.
struct Answer {
  Hook hook;
  bool isGiven = false;  ///< It is not nil.
  bool isFalse = false;
  std::optional<Slot> slot = {};
  std::optional<Holder> value = {};
  std::optional<Plan> run = {};  ///< If it is a function.
  std::string text = {};
};

class ScriptedModel final : public Model {
 public:
  ScriptedModel(std::shared_ptr<const ObjectModel> base, std::shared_ptr<Hooks> hooks)
      : base_(std::move(base)), hooks_(std::move(hooks)) {}

  Plan read(Query& query) const override {
    if (query.isInLibrary()) return base_->read(query);
    Mirrors mirrors(query, *base_, "read", query.name());
    Plan plan = orMissing(mirrors, [&] {
      const Answer found = find(mirrors);
      if (found.isFalse) ObjectModel::noSuchProperty(query);
      if (found.run) return *found.run;
      return found.slot ? base_->reading(query, *found.slot) : base_->read(query);
    });
    if (plan.action != Plan::Action::Load && plan.action != Plan::Action::Select) return plan;
    mirrors.found = plan.slot;
    const Answer bound = consult(Hook::Bind, mirrors);
    // The base has given its reasons by now.
    if (bound.isGiven && query.explains() && (bound.run || (plan.slot && query.explainsMethodIn(*plan.slot))))
      query.because(
          "", Hooks::titleOf(Hook::Bind) + " overrides that" + (bound.isFalse ? ", and binds nothing" : ""));
    if (bound.run) return *bound.run;
    if (bound.isGiven && !bound.value && !bound.isFalse) refuse(bound, "what to bind, false");
    if (bound.isGiven) plan.receiver = bound.value;
    return plan;
  }

  Plan send(Query& query) const override {
    if (query.isInLibrary()) return base_->send(query);
    Mirrors mirrors(query, *base_, "call", query.name());
    return orMissing(mirrors, [&] {
      const Answer found = findOrChoose(mirrors);
      if (found.isFalse) ObjectModel::noSuchProperty(query);
      return found.isGiven ? calling(query, found) : base_->send(query);
    });
  }

  Plan operate(Query& query) const override {
    if (query.isInLibrary()) return base_->operate(query);
    Mirrors mirrors(query, *base_, "call", query.name());
    return orMissing(mirrors, [&] {
      // What the left operand lacks, the right one may have.
      const Answer found = findOrChoose(mirrors);
      const bool isLeft = found.run || (found.slot && !found.slot->is(Modifier::Right));
      return isLeft ? calling(query, found) : base_->operate(query);
    });
  }

  Plan call(Query& query) const override {
    const Holder callee = query.callee();
    if (query.isInLibrary()) return base_->call(query);
    if (callee.kind() == Kind::Generic) return callGeneric(query, *callee.shape().name);
    const bool isBuiltIn = callee.type() != nullptr && callee.type()->isBuiltIn;
    return base_->isType(callee.shape()) && !isBuiltIn ? construct(query, callee) : base_->call(query);
  }

  Plan write(Query& query) const override {
    const auto plan = store(query, Hook::Write, "write");
    return plan ? *plan : base_->write(query);
  }
  Plan define(Query& query) const override {
    // A private variable's field has a name that no hook could give it.
    if (query.variable() != nullptr && query.variable()->modifiers.has(Modifier::Private))
      return base_->define(query);
    const auto plan =
        store(query, Hook::Define, query.question() == Question::DefineMethod ? "method" : "field");
    return plan ? *plan : base_->define(query);
  }
  Plan create(Query& query) const override { return base_->create(query); }
  Plan declare(Query& query) const override { return base_->declare(query); }
  Plan check(Query& query) const override { return base_->check(query); }

  bool reflects(Query& query, const Slot& slot) const override {
    if (!hooks_->has(Hook::Reflect)) return base_->reflects(query, slot);
    Mirrors mirrors(query, *base_, query.question() == Question::Clone ? "clone" : "inspect", query.name());
    const Answer answer = consult(Hook::Reflect, mirrors);
    return answer.isGiven ? !answer.isFalse : base_->reflects(query, slot);
  }

  [[nodiscard]] bool isType(const Shape& shape) const override { return base_->isType(shape); }
  void checkParents(const Shape& object, std::span<const Shape* const> parents) const override {
    base_->checkParents(object, parents);
  }

  [[nodiscard]] std::optional<Types> linearize(std::span<const Types> orders) const override {
    return linearizeWithin(orders, {});
  }
  [[nodiscard]] std::optional<Types> linearizeWithin(std::span<const Types> orders,
                                                     const RunOptions& limits) const override {
    if (!hooks_->has(Hook::Order)) return base_->linearizeWithin(orders, limits);
    Types ancestors;
    const Marshalled marshalled = hooks_->askOrder(orders, ancestors, limits);
    const Marshalled::Node& list = marshalled.nodes.front();
    if (is(list, Value::nil())) return base_->linearizeWithin(orders, limits);
    if (is(list, Value::boolean(false))) return std::nullopt;
    Types merged;
    for (const std::uint32_t part : list.parts) {
      const Marshalled::Node& node = marshalled.nodes[part];
      merged.push_back(node.sort == Sort::Handle && node.number < ancestors.size() ? ancestors[node.number]
                                                                                   : nullptr);
    }
    if (list.sort != Sort::List ||
        !std::is_permutation(merged.begin(), merged.end(), ancestors.begin(), ancestors.end()))
      hooks_->blame(Hook::Order, "must return a list with each ancestor once, false or nil.");
    return merged;
  }
  [[nodiscard]] Event::Reason explainOrder() const override {
    if (!hooks_->has(Hook::Order)) return base_->explainOrder();
    return {"", "with several parents, " + Hooks::titleOf(Hook::Order) + " gives the order"};
  }

  [[nodiscard]] const Library* library() const override { return &hooks_->library(); }

 private:
  static bool is(const Marshalled::Node& node, Value value) {
    return node.sort == Sort::Plain && node.number == value.bits();
  }

  static bool canChange(const Marshalled::Node& node) {
    return node.sort == Sort::List || node.sort == Sort::Map || node.sort == Sort::Box ||
           node.sort == Sort::Word;
  }

  Answer consult(Hook hook, Mirrors& mirrors) const {
    if (!hooks_->has(hook)) return {hook};
    const Marshalled marshalled = hooks_->ask(hook, mirrors);
    const Marshalled::Node& node = marshalled.nodes.front();
    if (is(node, Value::nil())) return {hook};
    Answer answer{hook, true, is(node, Value::boolean(false))};
    Query& query = mirrors.query();
    if (query.explains() && hook != Hook::Bind) query.because("", Hooks::titleOf(hook) + " gave the answer");
    try {
      if (node.sort == Sort::Text) answer.text = node.text;
      if (node.sort == Sort::Handle && mirrors.isSlot(node.number)) answer.slot = mirrors.slotAt(node.number);
      if (node.sort == Sort::Handle && !answer.slot) answer.value = mirrors.slotAt(node.number).holder;
      if (node.sort != Sort::Function) return answer;
      const Holder function =
          query.adopt(marshalled, [&](std::uint32_t handle) { return mirrors.slotAt(handle); });
      if (function.kind() != Kind::Closure || function.shape().function->parameters.size() != 1)
        throw Misuse("A function must take one parameter, the list of arguments.");
      answer.run = Plan::run(function);
      // A kept plan would share one copy among its calls, and what one did to it the next would see.
      if (std::any_of(marshalled.nodes.begin(), marshalled.nodes.end(), canChange)) {
        query.askEachTime();
        query.because("", "its function captures what can change, so the hook is asked each time");
      }
    } catch (const RuntimeError& error) {
      hooks_->blame(hook, "returned what can't be used. " + error.message);
    }
    return answer;
  }

  [[noreturn]] void refuse(const Answer& answer, const std::string& choices) const {
    hooks_->blame(answer.hook, "must return " + choices + ", a function or nil.");
  }

  /// For the hooks that pick a slot.
  Answer pick(Hook hook, Mirrors& mirrors) const {
    Answer answer = consult(hook, mirrors);
    if (answer.isGiven && !answer.slot && !answer.run && !answer.isFalse) refuse(answer, "a slot, false");
    return answer;
  }

  Answer find(Mirrors& mirrors) const {
    return pick(mirrors.query().isSuper() && hooks_->has(Hook::Next) ? Hook::Next : Hook::Lookup, mirrors);
  }

  Answer choose(Mirrors& mirrors) const {
    const bool hasChoice =
        hooks_->has(Hook::Choose) && !base_->candidates(mirrors.query(), mirrors.name(), 0).empty();
    return hasChoice ? pick(Hook::Choose, mirrors) : Answer{Hook::Choose};
  }

  Answer findOrChoose(Mirrors& mirrors) const {
    const Answer found = find(mirrors);
    return found.isGiven ? found : choose(mirrors);
  }

  Plan calling(Query& query, const Answer& answer) const {
    return answer.run ? *answer.run : base_->calling(query, *answer.slot);
  }

  template <class MakePlan>
  Plan orMissing(Mirrors& mirrors, MakePlan makePlan) const {
    if (!hooks_->has(Hook::Missing)) return makePlan();
    try {
      return makePlan();
    } catch (const RuntimeError& error) {
      const Answer answer = error.isNoAnswer ? pick(Hook::Missing, mirrors) : Answer{Hook::Missing};
      if (!answer.isGiven || answer.isFalse) throw;
      Query& query = mirrors.query();
      return answer.slot && query.question() == Question::Read ? base_->reading(query, *answer.slot)
                                                               : calling(query, answer);
    }
  }

  Plan callGeneric(Query& query, const Name& name) const {
    Mirrors mirrors(query, *base_, "call", name);
    return orMissing(mirrors, [&] {
      const Answer chosen = choose(mirrors);
      if (chosen.isFalse)
        throw RuntimeError::noAnswer(RuntimeError("No method '" + name.text + "' for these arguments."));
      return chosen.isGiven ? calling(query, chosen) : base_->call(query);
    });
  }

  Plan construct(Query& query, const Holder& type) const {
    Plan creation = base_->instantiate(query, type);
    Mirrors mirrors(query, *base_, "construct", query.initName());
    Answer init = pick(Hook::Construct, mirrors);
    if (init.run) return std::move(creation).thenGive(*init.run);
    if (!init.isGiven) init = findOrChoose(mirrors);
    if (!init.isGiven) return base_->call(query);
    if (!init.isFalse) return std::move(creation).then(calling(query, init));
    ObjectModel::requireNoArguments(query);
    return creation;
  }

  std::optional<Plan> store(Query& query, Hook hook, const char* kind) const {
    if (query.isInLibrary()) return std::nullopt;
    Mirrors mirrors(query, *base_, kind, query.name());
    const Answer answer = consult(hook, mirrors);
    if (!answer.isGiven || answer.run) return answer.run;
    if (answer.slot && answer.slot->signature() == nullptr) return Plan::store(*answer.slot);
    if (answer.slot && answer.slot->is(Modifier::Set)) return base_->calling(query, *answer.slot);
    if (const Type* type = query.receiver().type(); type != nullptr && type->isBuiltIn)
      throw RuntimeError("Can't change the built-in type " + type->name->text + ".");
    if (answer.text == "field") {
      const auto own = query.receiver().field(query.name());
      return own ? Plan::store(*own) : Plan::addField();
    }
    if (answer.text != "method") refuse(answer, R"(a field's slot, "field", "method")");
    if (query.argument(0).shape().function == nullptr) throw RuntimeError("Only a function can be a method.");
    return base_->addingMethod();
  }

  std::shared_ptr<const ObjectModel> base_;
  std::shared_ptr<Hooks> hooks_;
};

}  // namespace

std::shared_ptr<const Model> modelWithHooks(std::shared_ptr<const ObjectModel> base,
                                            std::shared_ptr<Hooks> hooks) {
  return std::make_shared<ScriptedModel>(std::move(base), std::move(hooks));
}

}  // namespace paralox::scripted
