// What a dispatch says about itself, in errors and traces.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/min_element.hpp>

#include "paralox/multimethods/dispatch.hpp"

namespace paralox {
namespace {

constexpr std::size_t kMostNotes = 8;

}  // namespace

std::string Dispatch::describeCall() {
  std::vector<std::string> types;
  for (std::size_t i = 0; i < orders_.size(); ++i) types.push_back(query_.typeName(argument(i)));
  return fmt::format("'{}' for ({})", name().text, fmt::join(types, ", "));
}

std::string Dispatch::annotationText(const Method& method, std::size_t index) {
  if (!method.takesByClass(index)) return method.parameter(index).annotation;
  const Type* type = method.slot.holder.type();
  return type != nullptr ? type->name->text : "";
}

std::string Dispatch::describe(const Method& method) {
  const std::string className = method.classRank ? annotationText(method, method.parameterFor(0)) : "";
  return fmt::format("{}, {}", signatureOf(method.function(), className),
                     method.function().span.shortPlace());
}

std::string Dispatch::whyNotApplicable(const Method& method) {
  const std::size_t count = method.function().parameters.size();
  if (count != orders_.size() && !method.isOtherHalf)
    return fmt::format("it takes {} argument{}, not {}", count, count == 1 ? "" : "s", orders_.size());
  std::size_t index = 0;
  while (rank(method, index)) ++index;
  const std::string& parameter = method.parameter(index).name;
  if (index == 0 && query_.isSuper())
    return fmt::format("super looks only further up than '{}' allows", parameter);
  const Type* annotation = method.annotation(index);
  if (query_.isa(argument(index), *annotation)) {
    return fmt::format("the argument for '{}' is not declared as {}", parameter,
                       annotationText(method, index));
  }
  return fmt::format("'{}' needs {} but gets {}", parameter, annotationText(method, index),
                     query_.typeName(argument(index)));
}

void Dispatch::noMethod() {
  std::vector<std::string> notes;
  for (const Method& method : allMethods()) {
    if (notes.size() < kMostNotes)
      notes.push_back(fmt::format("{}: {}.", describe(method), whyNotApplicable(method)));
  }
  throw RuntimeError::noAnswer(RuntimeError("No method " + describeCall() + ".", std::move(notes)));
}

void Dispatch::ambiguous(const std::vector<Applicable>& methods) {
  std::vector<std::string> notes;
  for (const Applicable& method : methods) {
    const auto isBetter = [&](const Applicable& other) {
      return beats(other, method) && (!beats(method, other) || &other < &method);
    };
    if (notes.size() < kMostNotes && ranges::find_if(methods, isBetter) == methods.end()) {
      notes.push_back("Candidate: " + describe(method.method) + ".");
    }
  }
  notes.push_back(howToSettle(methods));
  throw RuntimeError("Ambiguous call to " + describeCall() + ".", std::move(notes));
}

/// The narrowest annotation for each argument makes a method that beats them all.
std::string Dispatch::howToSettle(const std::vector<Applicable>& methods) {
  const Method& first = methods.front().method;
  std::vector<ParameterInfo> settler;
  for (std::size_t i = 0; i < orders_.size(); ++i) {
    if (rules_.hasTwoSteps() && isUntypedNil(i) && !ranges::all_of(methods, [&](const Applicable& each) {
          return each.method.typeAt(i) == first.typeAt(i);
        }))
      return "Pass the nil in a variable that has an annotation, to say which is meant.";
    const Method& nearest = ranges::min_element(methods, std::less{}, [&](const Applicable& each) {
                              return each.ranks[i];
                            })->method;
    // Where parents have no order, a nearer one is no better than another.
    const bool isNarrowest =
        (!rules_.hasTwoSteps() && rules_.members.order != ParentOrder::Unordered) ||
        ranges::all_of(methods, [&](const Applicable& each) {
          return narrowTypeAt(each.method, i) == nullptr || compare(nearest, each.method, i) <= Fit::Same;
        });
    const auto declared = isNarrowest || !rules_.hasTwoSteps() ? std::nullopt : declaredTypeOf(i);
    settler.push_back({first.parameter(i).name, isNarrowest ? annotationText(nearest, i)
                                                : declared  ? declared->type()->name->text
                                                            : query_.typeName(argument(i))});
  }
  return "A method " + signatureOf(name().text, settler, "") + " would settle it.";
}

std::string Dispatch::whyBeaten(const Applicable& loser, const Applicable& first) {
  const auto differing = std::mismatch(loser.ranks.begin(), loser.ranks.end(), first.ranks.begin()).first;
  if (rules_.hasTwoSteps() && !beats(loser, first))
    return beats(first, loser) ? "its parameters are less specific" : "its parameters fit no better";
  if (rules_.hasTwoSteps() && !beats(first, loser)) return "it is tried only if no other applies";
  if (differing == loser.ranks.end()) return "a later method with the same annotations replaced it";
  const auto index = static_cast<std::size_t>(differing - loser.ranks.begin());
  return fmt::format("it is less specific for '{}'{}", loser.method.parameter(index).name,
                     beats(first, loser) ? "" : ", though more for a later one");
}

void Dispatch::explain(const std::vector<Method>& methods, std::size_t applicableCount,
                       const Applicable* first, bool isClear) {
  using Standing = Event::Candidate::Standing;
  for (auto method = methods.rbegin(); method != methods.rend(); ++method) {
    const std::optional<Applicable> entry = applicable(*method);
    if (!entry) {
      query_.weigh(method->slot, Standing::NoMatch, whyNotApplicable(*method));
    } else if (!method->isSameAs(first->method)) {
      query_.weigh(method->slot, Standing::Applies, whyBeaten(*entry, *first));
    } else {
      query_.weigh(method->slot, isClear || rules_.leftToRight ? Standing::Chosen : Standing::Applies,
                   applicableCount == 1 ? "it is the only one that applies"
                   : isClear            ? "no other is more specific for any argument"
                                        : "it is the most specific from left to right");
    }
  }
  if (first == nullptr || isClear) return;
  query_.because("ambiguity", rules_.leftToRight
                                  ? "no method is best for every argument, so the leftmost difference decides"
                                  : "no method is best for every argument, so the call fails");
}

}  // namespace paralox
