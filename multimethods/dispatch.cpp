#include "paralox/multimethods/dispatch.hpp"

#include <limits>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/min_element.hpp>
#include <set>

namespace paralox {
namespace {

constexpr std::size_t kRankOfAny = std::numeric_limits<std::size_t>::max();

}  // namespace

Dispatch::Dispatch(Query& query, const Holder& generic, const DispatchRules& rules, Sees sees)
    : query_(query),
      generic_(generic),
      rules_(rules),
      members_(query, rules.members, name()),
      sees_(sees),
      orders_(query.argumentCount() + (query.hasReceiver() ? 1 : 0)) {}

Holder Dispatch::argument(std::size_t index) {
  if (!query_.hasReceiver()) return query_.argument(index);
  return index == 0 ? query_.receiver() : query_.argument(index - 1);
}

// `super` and `overload=declared` both work by starting an argument's order further up than its own class.
const Order& Dispatch::orderOf(std::size_t index) {
  std::optional<Order>& order = orders_[index];
  if (order) return *order;
  if (index == 0 && query_.isSuper()) return order.emplace(ObjectModel::orderAfterHome(query_, argument(0)));
  const std::size_t first = query_.hasReceiver() ? 1 : 0;
  const auto declared =
      rules_.declaredTypes && index >= first ? query_.declaredType(index - first) : std::nullopt;
  if (declared) query_.because("overload", "an argument that has a declared type counts as that");
  return order.emplace(declared ? query_.lineOf(*declared) : query_.order(argument(index)));
}

// Newest first, so that of two methods with the same annotations the later is met first, and wins.
std::vector<Dispatch::Method> Dispatch::methodsOf(const Holder& generic) {
  std::vector<Method> methods;
  for (const Slot& slot : generic.methods(name())) {
    const Method method{slot, std::nullopt};
    const Function& function = method.function();
    const bool isMethod =
        function.isMethod || (!function.parameters.empty() && method.annotation(0) != nullptr);
    if (isMethod || sees_ == Sees::AllFunctions) methods.push_back(method);
  }
  // The methods of class bodies belong to the top level's generic, but are kept in their classes. So they
  // die with them, and only the first argument's own ancestors need be looked at.
  if (Query::isTopLevel(generic) && !orders_.empty() && (query_.isPublished(name()) || !members_.isPlain()))
    addClassMethods(methods);
  return methods;
}

void Dispatch::addClassMethods(std::vector<Method>& methods) {
  Rank place = 0;
  for (const Holder& holder : members_.isOnClass() ? members_.order() : orderOf(0)) {
    for (const Slot& slot : holder.methods(name())) {
      if (slot.is(Modifier::Get) || !members_.counts(slot, Members::Use::Read)) continue;
      const Method method{slot, place};
      // Nothing overrides a private method.
      if (slot.is(Modifier::Private)) {
        std::erase_if(methods, [&](const Method& other) {
          return other.classRank != place &&
                 other.slot.signature()->annotations == slot.signature()->annotations &&
                 other.function().parameters.size() == method.function().parameters.size();
        });
      }
      methods.push_back(method);
    }
    ++place;
  }
  if (!query_.op() || query_.op() >= Operator::GetIndex || members_.isPlain()) return;
  place = 0;
  for (const Holder& holder : orderOf(1)) {
    for (const Slot& slot : holder.methods(name())) {
      if (!slot.is(Modifier::Right) || (slot.is(Modifier::Private) && !query_.isBeside(slot))) continue;
      query_.because("operands", rules_.members.asksRightOperand
                                     ? "a right operator is one more method of the generic"
                                     : "only the left operand is asked");
      if (rules_.members.asksRightOperand) methods.push_back({slot, place, true});
    }
    ++place;
  }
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
  if (method.takesByClass(index)) return method.classRank;
  const Type* annotation = method.annotation(index);
  if (annotation == nullptr || query_.isAny(annotation)) {
    // Nothing comes after `Any`, so `super` in a method on `Any` has passed this one too.
    const bool isPassed = index == 0 && query_.isSuper() && query_.isAny(query_.home().type());
    return isPassed ? std::nullopt : std::optional(kRankOfAny);
  }
  return orderOf(index).placeOf(*annotation);
}

std::optional<Dispatch::Applicable> Dispatch::applicable(const Method& method, std::size_t spareParameters) {
  if (method.function().parameters.size() != orders_.size() + spareParameters) return std::nullopt;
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
    const std::vector<Method> methods = methodsOf(*scope);
    std::vector<Applicable> candidates;
    for (const Method& method : methods) {
      if (auto candidate = applicable(method)) candidates.push_back(std::move(*candidate));
    }
    // A method that beats every other also comes first from left to right.
    const Applicable* first =
        candidates.empty() ? nullptr : &*ranges::min_element(candidates, std::less{}, &Applicable::ranks);
    const bool isClear =
        ranges::all_of(candidates, [&](const Applicable& other) { return first->beats(other); });
    if (query_.explains()) explain(methods, candidates.size(), first, isClear);
    if (!isClear && !rules_.leftToRight) ambiguous(candidates);
    if (first != nullptr) return first->method.slot;
  }
  return std::nullopt;
}

std::vector<ObjectModel::Candidate> Dispatch::inOrder(std::size_t spareParameters) {
  std::vector<ObjectModel::Candidate> all;
  for (std::optional<Holder> scope = generic_; scope; scope = query_.outerGeneric(*scope)) {
    std::vector<Applicable> fitting;
    std::set<std::vector<const Type*>> seen;
    for (const Method& method : methodsOf(*scope)) {
      if (!seen.insert(method.annotations()).second) continue;  // A later one has replaced it.
      if (auto entry = applicable(method, spareParameters)) {
        fitting.push_back(std::move(*entry));
      } else {
        all.push_back({method.slot, false});
      }
    }
    std::stable_sort(fitting.begin(), fitting.end(),
                     [](const Applicable& one, const Applicable& other) { return one.ranks < other.ranks; });
    for (const Applicable& each : fitting) all.push_back({each.method.slot, true});
  }
  std::stable_partition(all.begin(), all.end(), [](const auto& candidate) { return candidate.applies; });
  return all;
}

bool Dispatch::takesFirstArgument() {
  return ranges::any_of(allMethods(), [&](const Method& method) {
    return !method.function().parameters.empty() && rank(method, 0).has_value();
  });
}

}  // namespace paralox
