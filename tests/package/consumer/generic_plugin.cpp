// Generic functions that choose a method by its number of parameters, as docs/model-api.md shows.

#include <paralox/objmodel/plugin.hpp>

namespace {

using namespace paralox;

enum class Tie { Newest, Error };

RuleOf<Tie> tieRule() {
  return {"tie",
          "What if two methods fit?",
          {{Tie::Newest, {"newest", "the later one runs"}}, {Tie::Error, {"error", "the call fails"}}}};
}

class ByArity final : public ClassBasedModel {
 public:
  explicit ByArity(const Settings& settings) : ClassBasedModel(settings), tie_(tieRule().in(settings)) {}

  Plan call(Query& query) const override {
    const Holder callee = query.callee();
    const Function* function = callee.shape().function;
    if (callee.kind() != Kind::Generic && (function == nullptr || !function->isGeneric))
      return ObjectModel::call(query);
    const Name& name = *callee.shape().name;
    for (std::optional<Holder> scope = callee; scope; scope = query.outerGeneric(*scope)) {
      std::vector<Slot> fitting;
      for (const Slot& method : scope->methods(name)) {
        if (method.signature()->function->parameters.size() == query.argumentCount())
          fitting.push_back(method);
      }
      if (fitting.size() > 1 && tie_ == Tie::Error) throw RuntimeError("Two methods fit.");
      if (!fitting.empty()) return Plan::enter(fitting.front());
    }
    throw RuntimeError("No method of '" + name.text + "' takes so many arguments.");
  }

  Plan read(Query& query) const override {
    auto slot = ownField(query);
    if (!slot) slot = findAlong(searchOrder(query), &Holder::method, query.name());
    if (!slot) noSuchProperty(query);
    return reading(query, *slot);
  }
  Plan send(Query& query) const override { noSuchProperty(query); }

 private:
  Plan construct(Query& query, const Holder& type) const override { return instantiate(query, type); }

  Tie tie_;
};

ModelInfo byArityModel() {
  return {.name = "by-arity",
          .meaning = "generic functions pick a method by the number of arguments",
          .rules = withBindingRules({tieRule()}, /*genericFunctions=*/true),
          .presets = {},
          .make = [](const Settings& settings) {
            Semantics semantics = semanticsOf(std::make_shared<ByArity>(settings), settings);
            semantics.binding.genericFunctions = true;
            return semantics;
          }};
}

}  // namespace

PARALOX_PLUGIN(byArityModel)
