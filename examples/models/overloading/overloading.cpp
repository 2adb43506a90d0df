// Overloading: a class may have several methods of one name, and the number of arguments picks one.
// Languages that allow this disagree on what a subclass's method hides, so that is a rule.

#include <algorithm>
#include <paralox/objmodel/plugin.hpp>

namespace {

using namespace paralox;

using Methods = std::vector<Slot>;

/// Not counting `this`.
std::size_t arityOf(const Slot& method) { return method.signature()->function->parameters.size() - 1; }

bool isOverload(const Slot& member) {
  return member.signature() != nullptr && !Members::isAccessor(member) && !Members::isStatic(member) &&
         !member.is(Modifier::Private) && !member.is(Modifier::Right);
}

Methods::const_iterator findArity(const Methods& methods, std::size_t arity) {
  return std::ranges::find(methods, arity, arityOf);
}

/// "0", "0 or 2", "0, 1 or 2".
std::string aritiesOf(Methods methods) {
  std::ranges::sort(methods, {}, arityOf);
  std::string text;
  for (const Slot& method : methods) {
    if (!text.empty()) text += &method == &methods.back() ? " or " : ", ";
    text += std::to_string(arityOf(method));
  }
  return text;
}

class Overloading final : public ClassBasedModel {
 public:
  explicit Overloading(const Settings& settings)
      : ClassBasedModel(settings), nameHides_(settings.at("hiding") == "name") {}

  Plan send(Query& query) const override {
    const Holder receiver = query.receiver();
    const auto field = ownField(query);
    if (field) explainFieldCall(query);
    const bool seeksMethod = !field || !fieldFirst();
    if (const auto member = seeksMethod ? marked(query, query.name()) : std::nullopt)
      return calling(query, *member);
    const Methods methods = seeksMethod ? methodsOfReceiver(query) : Methods();
    if (!methods.empty()) return Plan::call(choose(query, methods), receiver);
    if (field) return Plan::call(*field, receiver);
    if (auto builtIn = sendToCollection(query)) return *builtIn;
    noSuchProperty(query);
  }

  /// A read has no arguments to go by.
  Plan read(Query& query) const override {
    const auto field = ownField(query);
    if (const auto member = field ? std::nullopt : marked(query, query.name()))
      return reading(query, *member);
    const Methods found = field ? Methods{*field} : methodsOfReceiver(query);
    if (found.empty()) noSuchProperty(query);
    if (found.size() > 1) {
      throw RuntimeError("Can't read '" + query.name().text + "' without a call, because it is overloaded.",
                         {"It takes " + aritiesOf(found) + " arguments. Wrap the call you mean in a fun."});
    }
    return reading(query, found.front());
  }

  /// A method is a new slot even if its name is taken, so all overloads stay in their class.
  Plan define(Query& query) const override {
    return query.question() == Question::DefineMethod ? Plan::addMethod() : definingField(query);
  }

 private:
  Plan construct(Query& query, const Holder& type) const override {
    Plan creation = instantiate(query, type);
    std::optional<Slot> init = marked(query, query.initName());
    const Methods inits = visibleMethods(query, query.order(query.receiver()), query.initName());
    if (!init && !inits.empty()) init = choose(query, inits);
    return initializing(query, std::move(creation), init);
  }

  /// Only plain methods are overloaded. A class's variable, a getter, and a static or private method are
  /// found as under classes.
  std::optional<Slot> marked(Query& query, const Name& name) const {
    if (query.isPlain(name)) return std::nullopt;
    const auto slot = Members(query, memberRules(), name).nearest(Members::Use::Read);
    return slot && !isOverload(*slot) ? slot : std::nullopt;
  }

  Methods methodsOfReceiver(Query& query) const {
    return visibleMethods(query, searchOrder(query), query.name());
  }

  /// For each number of arguments, the nearest method that nothing hides.
  [[nodiscard]] Methods visibleMethods(const Query& query, const Order& order, const Name& name) const {
    Methods visible;
    for (const Holder& holder : order) {
      const auto methods = holder.methods(name);
      if (!methods.empty() && !visible.empty()) {
        query.because("hiding", nameHides_ ? "a method hides every inherited one of its name"
                                           : "a method hides only an inherited one with as many parameters");
        if (nameHides_) break;
      }
      for (const Slot& method : methods) {
        if (isOverload(method) && findArity(visible, arityOf(method)) == visible.end())
          visible.push_back(method);
      }
    }
    return visible;
  }

  static Slot choose(const Query& query, const Methods& methods) {
    const auto fitting = findArity(methods, query.argumentCount());
    if (fitting == methods.end()) {
      throw RuntimeError("Expected " + aritiesOf(methods) + " arguments but got " +
                         std::to_string(query.argumentCount()) + ".");
    }
    if (methods.size() > 1) query.because("", "the number of arguments picks among the overloads");
    return *fitting;
  }

  bool nameHides_;
};

ModelInfo overloadingModel() {
  const Rule hiding = {"hiding",
                       "Which inherited methods does a method hide?",
                       {{"signature", "those with its name and as many parameters, as in Java and Wren"},
                        {"name", "all with its name, as in C++"}}};
  return {
      .name = "overloading",
      .meaning = "classes whose methods are overloaded by the number of arguments",
      .rules = withBindingRules({hiding, thisRule(), callsRule(), mroRule()}),
      .presets = {},
      .make =
          [](const Settings& settings) {
            return semanticsOf(std::make_shared<Overloading>(settings), settings);
          },
      .base = "classes",
  };
}

}  // namespace

PARALOX_PLUGIN(overloadingModel)
