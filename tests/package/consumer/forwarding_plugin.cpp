// A model that answers with Lox code, as docs/model-api.md shows. A call of a method that an object lacks
// goes to its method `missing`.

#include <paralox/objmodel/plugin.hpp>
#include <paralox/scripted/lox_code.hpp>

namespace {

using namespace paralox;

const LoxCode& code() {
  static const LoxCode loaded("forwarding.lox", R"(
    switch("mode");
    export("quietly", fun (body) { return turnOn("mode", "quiet", body); });

    fun forward(arguments, handler, name) {
      return apply(handler, [arguments[0], name, slice(arguments, 1, len(arguments))]);
    }
    fun ignore(arguments) {}
  )");
  return loaded;
}

class Forwarding final : public ClassBasedModel {
 public:
  using ClassBasedModel::ClassBasedModel;

  [[nodiscard]] std::vector<const Library*> libraries() const override { return {&code().library()}; }

  Plan send(Query& query) const override {
    if (const auto method = find(query, query.name())) return calling(query, *method);
    if (!query.switchedOn("mode").empty()) return code().run(query, "ignore", query.receiver());
    const auto handler = find(query, query.nameFor("missing"));
    if (!handler) noSuchProperty(query);
    return code().run(query, "forward", query.receiver(), {*handler, query.name().text});
  }

  Plan read(Query& query) const override {
    const auto field = ownField(query);
    if (!field) noSuchProperty(query);
    return reading(query, *field);
  }
  Plan define(Query& query) const override {
    return query.question() == Question::DefineMethod ? Plan::addMethod() : definingField(query);
  }

 private:
  static std::optional<Slot> find(Query& query, const Name& name) {
    return findAlong(searchOrder(query), &Holder::method, name);
  }
  Plan construct(Query& query, const Holder& type) const override { return instantiate(query, type); }
};

ModelInfo forwardingModel() {
  return {.name = "forwarding",
          .meaning = "a call of a method that an object lacks goes to its method 'missing'",
          .rules = withBindingRules({}),
          .presets = {},
          .make = [](const Settings& settings) {
            return semanticsOf(std::make_shared<Forwarding>(settings), settings);
          }};
}

}  // namespace

PARALOX_PLUGIN(forwardingModel)
