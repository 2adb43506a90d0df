#include "paralox/scripted/objects/scripted_model.hpp"

#include <algorithm>

#include "paralox/scripted/objects/ancestors.hpp"
#include "paralox/scripted/objects/inquiry.hpp"

namespace paralox::scripted {
namespace {

/// A built-in model with one or more scripts on top.
class ScriptedModel final : public Model {
 public:
  explicit ScriptedModel(Base base) : base_(std::move(base)) {}

  void stack(std::shared_ptr<Hooks> hooks) { layers_.insert(layers_.begin(), std::move(hooks)); }

  Plan read(Query& query) const override { return inquire(query).read(); }
  Plan send(Query& query) const override { return inquire(query).send(); }
  Plan operate(Query& query) const override { return inquire(query).operate(); }
  Plan call(Query& query) const override { return inquire(query).call(); }
  Plan write(Query& query) const override { return inquire(query).write(); }
  Plan define(Query& query) const override { return inquire(query).define(); }
  Plan create(Query& query) const override { return inquire(query).create(); }
  Plan declare(Query& query) const override { return inquire(query).declare(); }
  bool reflects(Query& query, const Slot& slot) const override { return inquire(query).reflects(slot); }
  Plan check(Query& query) const override { return base_.model->check(query); }

  [[nodiscard]] bool isType(const Shape& shape) const override { return base_.model->isType(shape); }
  void checkParents(const Shape& object, std::span<const Shape* const> parents) const override {
    base_.model->checkParents(object, parents);
  }

  [[nodiscard]] std::optional<Types> linearize(std::span<const Types> orders) const override {
    return linearizeWithin(orders, {});
  }
  [[nodiscard]] std::optional<Types> linearizeWithin(std::span<const Types> orders,
                                                     const RunOptions& limits) const override {
    for (const auto& hooks : layers_) {
      if (!hooks->has(kOrder)) continue;
      AncestorMirrors mirrors(orders, limits.maxMemory);
      const Marshalled returned = hooks->ask(kOrder, mirrors);
      if (isJust(returned.nodes.front(), Value::nil())) continue;
      if (isJust(returned.nodes.front(), Value::boolean(false))) return std::nullopt;
      if (auto merged = mirrors.orderIn(returned)) return merged;
      hooks->blame(kOrder, "must return a list with each ancestor once, false or nil.");
    }
    return base_.model->linearizeWithin(orders, limits);
  }
  [[nodiscard]] Event::Reason explainOrder() const override {
    if (std::none_of(layers_.begin(), layers_.end(), [](const auto& hooks) { return hooks->has(kOrder); }))
      return base_.model->explainOrder();
    return {"", "with several parents, " + kOrder.title() + " gives the order"};
  }

  [[nodiscard]] std::vector<const Library*> libraries() const override {
    std::vector<const Library*> all = base_.model->libraries();
    for (auto layer = layers_.rbegin(); layer != layers_.rend(); ++layer) all.push_back(&(*layer)->library());
    return all;
  }

 private:
  /// A script's own code runs under the scripts below it, so that it never sets off its own hooks.
  Inquiry inquire(Query& query) const {
    if (query.library() == nullptr) return {query, base_, layers_};
    const auto own = std::find_if(layers_.begin(), layers_.end(),
                                  [&](const auto& hooks) { return &hooks->library() == query.library(); });
    const auto first = static_cast<std::size_t>(own - layers_.begin()) + 1;
    return {query, base_, Layers(layers_).subspan(std::min(first, layers_.size()))};
  }

  Base base_;
  std::vector<std::shared_ptr<Hooks>> layers_;
};

}  // namespace

bool addObjectHooks(Semantics& semantics, std::shared_ptr<Hooks> hooks) {
  std::shared_ptr<ScriptedModel> model;
  if (const auto* below = dynamic_cast<const ScriptedModel*>(semantics.model.get())) {
    model = std::make_shared<ScriptedModel>(*below);
  } else if (auto base = std::dynamic_pointer_cast<const ObjectModel>(semantics.model)) {
    model = std::make_shared<ScriptedModel>(Base{std::move(base), semantics.binding.genericFunctions});
  } else {
    return false;
  }
  // Declared types cost a little at each call, so code carries them only for a script that asks.
  BindingRules& rules = semantics.binding;
  rules.passReceiverTypes = rules.passReceiverTypes || hooks->mentions("declaredReceiver");
  rules.passDeclaredTypes =
      rules.passDeclaredTypes || rules.passReceiverTypes || hooks->mentions("declaredType");
  model->stack(std::move(hooks));
  semantics.model = std::move(model);
  return true;
}

}  // namespace paralox::scripted
