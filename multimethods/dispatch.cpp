#include "paralox/multimethods/dispatch.hpp"

#include <fmt/format.h>

#include <limits>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/equal.hpp>
#include <range/v3/algorithm/min_element.hpp>

namespace paralox {
namespace {

constexpr std::size_t kRankOfAny = std::numeric_limits<std::size_t>::max();
constexpr std::size_t kMostNotes = 8;

const Type* annotationOf(const Slot& method, std::size_t index) {
  const std::vector<Type*>& annotations = method.signature()->annotations;
  return annotations.empty() ? nullptr : annotations[index];
}

const Function& functionOf(const Slot& method) { return *method.signature()->function; }

}  // namespace

Dispatch::Dispatch(Query& query, const Holder& generic, DispatchRules rules, Sees sees)
    : query_(query),
      generic_(generic),
      rules_(rules),
      sees_(sees),
      orders_(query.argumentCount() + (query.hasReceiver() ? 1 : 0)) {}

Holder Dispatch::argument(std::size_t index) {
  if (!query_.hasReceiver()) return query_.argument(index);
  return index == 0 ? query_.receiver() : query_.argument(index - 1);
}

const Order& Dispatch::orderOf(std::size_t index) {
  std::optional<Order>& order = orders_[index];
  if (order) return *order;
  if (index == 0 && query_.isSuper()) return order.emplace(ObjectModel::orderAfterHome(query_, argument(0)));
  const std::size_t first = query_.hasReceiver() ? 1 : 0;
  const auto declared =
      rules_.declaredTypes && index >= first ? query_.declaredType(index - first) : std::nullopt;
  return order.emplace(declared ? query_.lineOf(*declared) : query_.order(argument(index)));
}

// Newest first, so that of two methods with the same annotations the later is met first, and wins.
std::vector<Dispatch::Method> Dispatch::methodsOf(const Holder& generic) {
  std::vector<Method> methods;
  for (const Slot& slot : generic.methods(name())) {
    const Function& function = functionOf(slot);
    const bool isMethod =
        function.isMethod || (!function.parameters.empty() && annotationOf(slot, 0) != nullptr);
    if (isMethod || sees_ == Sees::AllFunctions) methods.push_back({slot, std::nullopt});
  }
  // The methods of class bodies belong to the top level's generic, but are kept in their classes. So they
  // die with them, and only the first argument's own ancestors need be looked at.
  if (!Query::isTopLevel(generic) || orders_.empty() || !query_.isPublished(name())) return methods;
  Rank place = 0;
  for (const Holder& holder : orderOf(0)) {
    for (const Slot& slot : holder.methods(name())) methods.push_back({slot, place});
    ++place;
  }
  return methods;
}

std::vector<Dispatch::Method> Dispatch::allMethods() {
  std::vector<Method> all;
  for (std::optional<Holder> scope = generic_; scope; scope = query_.outerGeneric(*scope)) {
    const std::vector<Method> methods = methodsOf(*scope);
    all.insert(all.end(), methods.begin(), methods.end());
  }
  return all;
}

std::optional<Dispatch::Rank> Dispatch::rank(const Method& method, std::size_t index) {
  if (index == 0 && method.classRank) return method.classRank;
  const Type* annotation = annotationOf(method.slot, index);
  if (annotation == nullptr || query_.isAny(annotation)) {
    const bool isPassed = index == 0 && query_.isSuper() && query_.isAny(query_.home().type());
    return isPassed ? std::nullopt : std::optional(kRankOfAny);
  }
  return orderOf(index).placeOf(*annotation);
}

std::optional<Dispatch::Applicable> Dispatch::applicable(const Method& method) {
  if (functionOf(method.slot).parameters.size() != orders_.size()) return std::nullopt;
  boost::container::small_vector<Rank, 4> ranks;
  for (std::size_t i = 0; i < orders_.size(); ++i) {
    const auto place = rank(method, i);
    if (!place) return std::nullopt;
    ranks.push_back(*place);
  }
  return Applicable{method, std::move(ranks)};
}

std::optional<Slot> Dispatch::choose() {
  for (std::optional<Holder> scope = generic_; scope; scope = query_.outerGeneric(*scope)) {
    std::vector<Applicable> candidates;
    for (const Method& method : methodsOf(*scope)) {
      if (auto candidate = applicable(method)) candidates.push_back(std::move(*candidate));
    }
    if (!candidates.empty()) return best(candidates);
  }
  return std::nullopt;
}

// A method that is no worse than every other on every argument also comes first from left to right.
Slot Dispatch::best(const std::vector<Applicable>& methods) {
  const Applicable& first = *ranges::min_element(methods, std::less{}, &Applicable::ranks);
  const auto beaten = [&](const Applicable& other) {
    return ranges::equal(first.ranks, other.ranks, std::less_equal{});
  };
  if (rules_.leftToRight || ranges::all_of(methods, beaten)) return first.method.slot;

  std::vector<std::string> notes{"Candidate: " + describe(first.method)};
  for (const Applicable& rival : methods) {
    if (!beaten(rival) && notes.size() < kMostNotes) notes.push_back("Candidate: " + describe(rival.method));
  }
  throw RuntimeError("Ambiguous call to " + describeCall() + ".", std::move(notes));
}

bool Dispatch::takesFirstArgument() {
  return ranges::any_of(allMethods(), [&](const Method& method) {
    return !functionOf(method.slot).parameters.empty() && rank(method, 0).has_value();
  });
}

void Dispatch::noMethod() {
  std::vector<std::string> notes;
  for (const Method& method : allMethods()) {
    if (notes.size() < kMostNotes) notes.push_back("Does not apply: " + describe(method));
  }
  throw RuntimeError("No method " + describeCall() + ".", std::move(notes));
}

std::string Dispatch::describeCall() {
  std::vector<std::string> types;
  for (std::size_t i = 0; i < orders_.size(); ++i) types.push_back(query_.typeName(argument(i)));
  return fmt::format("'{}' for ({})", name().text, fmt::join(types, ", "));
}

std::string Dispatch::describe(const Method& method) const {
  const Function& function = functionOf(method.slot);
  std::vector<std::string> parameters;
  for (const ParameterInfo& each : function.parameters) {
    parameters.push_back(each.annotation.empty() ? each.name : each.name + ": " + each.annotation);
  }
  if (method.classRank && method.slot.holder.type() != nullptr)
    parameters.front() += ": " + method.slot.holder.type()->name->text;
  return fmt::format("{}({}), line {}", name().text, fmt::join(parameters, ", "), function.span.line);
}

}  // namespace paralox
