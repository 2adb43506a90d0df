// The overload that a typed target's compiler takes. The translation leaves that choice to the compiler, but
// must know it for the types. multimethods/dispatch_overloads.cpp makes the same choice for the presets.

#include <algorithm>

#include "paralox/tools/lab/translate/types/inference.hpp"

namespace paralox::lab::translation {
namespace {

/// The annotation of a parameter. With neither kinds nor a class, it takes anything.
struct Wanted {
  Kinds kinds = 0;
  const Class* type = nullptr;

  bool operator==(const Wanted&) const = default;
  [[nodiscard]] bool isAny() const { return *this == Wanted{}; }
  [[nodiscard]] bool isPrimitive() const { return (kinds & (kNumber | kBool)) != 0; }
};

Wanted wantedBy(const Variable& parameter) {
  const Expr* annotation = parameter.annotation;
  if (annotation == nullptr || annotation->text == "Any") return {};
  const Class* type = classNamed(annotation);
  return {type != nullptr ? kObject : kindsNamed(annotation->text), type};
}

bool takes(const Wanted& wanted, const Type& type) {
  if (wanted.isAny()) return true;
  if (type.kinds == kNil) return !wanted.isPrimitive();
  return type.within(wanted.kinds | kNil) &&
         std::all_of(type.instances.begin(), type.instances.end(), [&](const Class* each) {
           return wanted.type == nullptr || descends(*each, wanted.type);
         });
}

class Choice {
 public:
  /// The arguments of an operator are both of its operands.
  Choice(Dispatch dispatch, Operands arguments, bool isOperator)
      : dispatch_(dispatch), arguments_(arguments), isOperator_(isOperator) {}

  [[nodiscard]] Wanted at(const Function& overload, std::size_t index) const {
    if (!isOperator_) return wantedBy(*overload.parameters[index]);
    return overload.has(Modifier::Right) == (index == 1) ? Wanted{kObject, overload.home}
                                                         : wantedBy(*overload.parameters.front());
  }

  [[nodiscard]] bool applies(const Function& overload) const {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      if (!takes(at(overload, i), arguments_[i]->type)) return false;
    }
    return true;
  }

  [[nodiscard]] bool boxes(const Function& overload, const std::vector<Function*>& all) const {
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Type& type = arguments_[i]->type;
      const auto annotates = [&](const Function* other) { return !at(*other, i).isAny(); };
      if ((type.is(kNumber) || type.is(kBool)) && !annotates(&overload) &&
          std::any_of(all.begin(), all.end(), annotates))
        return true;
    }
    return false;
  }

  [[nodiscard]] bool beats(const Function& one, const Function& other) const {
    bool isBetter = false;
    bool isSame = true;
    for (std::size_t i = 0; i < arguments_.size(); ++i) {
      const Wanted ours = at(one, i);
      const Wanted theirs = at(other, i);
      if (ours == theirs) continue;
      const bool isNil = arguments_[i]->type.kinds == kNil;
      const bool wins = isNarrower(ours, theirs, isNil);
      if (!wins && (dispatch_ == Dispatch::AllOverloads || isNarrower(theirs, ours, isNil))) return false;
      isBetter |= wins;
      isSame = false;
    }
    return isBetter || (isSame && one.has(Modifier::Right) == other.has(Modifier::Right));
  }

 private:
  [[nodiscard]] bool isNarrower(const Wanted& one, const Wanted& other, bool forNil) const {
    const auto isPointer = [](const Wanted& each) { return !each.isAny() && each.kinds != kString; };
    if (forNil && dispatch_ == Dispatch::NearestNamed) return isPointer(one) && !isPointer(other);
    if (other.isAny()) return dispatch_ != Dispatch::AllOverloads || !one.isPrimitive();
    return one.type != nullptr && other.type != nullptr && descends(*one.type, other.type);
  }

  Dispatch dispatch_;
  Operands arguments_;
  bool isOperator_;
};

}  // namespace

/// If the call is ambiguous, it gives several. If none applies, any will do for the types.
Inference::Functions Inference::chosen(Functions candidates, const Type* receiver, Operands arguments,
                                       bool isOperator) {
  if (candidates.size() < 2) return candidates;
  const Functions all = candidates;
  const auto keep = [&](const auto& test) {
    Functions kept;
    std::copy_if(candidates.begin(), candidates.end(), std::back_inserter(kept), test);
    if (!kept.empty()) candidates = kept;
    return !kept.empty();
  };
  const Choice choice(dispatch_, arguments, isOperator);
  if (!keep([&](const Function* each) {
        return each->parameters.size() == (isOperator ? 1 : arguments.size());
      }))
    return {candidates.front()};
  const bool isEarly = std::any_of(arguments.begin(), arguments.end(),
                                   [](const Expr* argument) { return argument->type.kinds == 0; });
  if (isEarly && !guesses_ && (isOperator || candidates.front()->isOverloaded)) return {};
  const Functions rivals = candidates;
  if (!keep([&](const Function* each) { return choice.applies(*each); })) return {candidates.front()};

  if (dispatch_ == Dispatch::AllOverloads)
    keep([&](const Function* each) { return !choice.boxes(*each, rivals); });
  if (dispatch_ == Dispatch::NearestApplicable) {
    keep([](const Function* each) { return !each->has(Modifier::Override); });
    const auto isHiddenFrom = [&](const Function* each, const Class* seen) {
      return (seen != nullptr && !descends(*seen, each->home)) ||
             std::any_of(candidates.begin(), candidates.end(), [&](const Function* other) {
               return other->home != each->home && descends(*other->home, each->home) &&
                      (seen == nullptr || descends(*seen, other->home));
             });
    };
    keep([&](const Function* each) {
      if (!isOperator) return !isHiddenFrom(each, nullptr);
      return std::any_of(arguments.begin(), arguments.end(), [&](const Expr* operand) {
        const Class* seen = commonAncestor(operand->type.instances);
        return seen != nullptr && !isHiddenFrom(each, seen);
      });
    });
    if (receiver != nullptr && !isOperator)
      keep([&](const Function* each) { return each->has(Modifier::Static) == receiver->may(kClass); });
  }
  // Nothing relates the operators of two operands until they meet.
  for (Function* each : isOperator&& candidates.size() > 1 ? candidates : Functions()) {
    if (each->parameters.front()->annotation == nullptr) flow({kDeclaredAny}, each->parameters.front()->slot);
  }
  const bool isClear = keep([&](const Function* each) {
    return std::all_of(candidates.begin(), candidates.end(),
                       [&](const Function* other) { return choice.beats(*each, *other); });
  });
  if (!isClear) return candidates;
  // The nearest override may have a narrower result.
  for (Function* each : all) {
    if (each->has(Modifier::Override) && sameSignature(*each, *candidates.front()) && !isOperator)
      return {each};
    if (each == candidates.front()) break;
  }
  return {candidates.front()};
}

/// A number or a Bool that is declared so can't be nil.
void Inference::pass(Expr& argument, Function& target, std::size_t index) {
  Variable& parameter = *target.parameters[index];
  if (target.name.empty() || !wantedBy(parameter).isPrimitive()) return give(argument, parameter.slot);
  flow(argument.type.without(kNil), parameter.slot);
  if (argument.kind != Expr::Kind::Nil) expect(argument, typeIn(&parameter.slot));
}

/// The left operand's operators compete with the `right` ones of the other.
Type Inference::operateTyped(Expr& node, const std::string& sign, Operands operands) {
  const Type& left = operands[0]->type;
  if (left.may(kObject)) findMembers(node, left, sign);
  if (sign.starts_with('[')) return apply(node, node.candidates, &left, operands.subspan(1));
  const std::vector<Class*>& others = operands[1]->type.instances;
  Class* common = commonAncestor(others);
  for (const Class* holder : common != nullptr ? std::vector{common} : others) {
    for (Function* each : methodsNamed(*holder, sign)) {
      if (each->has(Modifier::Right)) addOnce(node.candidates, each);
    }
  }
  Type result;
  for (Function* target : chosen(node.candidates, nullptr, operands, true))
    merge(result, apply(node, {target}, nullptr, operands.subspan(target->has(Modifier::Right) ? 0 : 1, 1)));
  return result;
}

}  // namespace paralox::lab::translation
