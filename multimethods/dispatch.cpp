#include "paralox/multimethods/dispatch.hpp"

#include <limits>
#include <map>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <range/v3/algorithm/find_if.hpp>
#include <range/v3/algorithm/min_element.hpp>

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
      followsHome_(query.isSuper()),
      orders_(query.argumentCount() + (query.hasReceiver() ? 1 : 0)) {}

Holder Dispatch::argument(std::size_t index) {
  if (!query_.hasReceiver()) return query_.argument(index);
  return index == 0 ? query_.receiver() : query_.argument(index - 1);
}

// `super` and `overload=declared` both work by starting an argument's order further up than its own class.
const Order& Dispatch::orderOf(std::size_t index) {
  std::optional<Order>& order = orders_[index];
  if (order) return *order;
  if (index == 0 && followsHome_) return order.emplace(members_.order());
  const std::size_t first = query_.hasReceiver() ? 1 : 0;
  std::optional<Holder> declared;
  if (index >= first && rules_.overload != DispatchRules::Overload::Runtime)
    declared = query_.declaredType(index - first);
  const bool goesByDeclared = rules_.hasTwoSteps() || rules_.members.usesDeclaredReceiver();
  if (index < first && goesByDeclared && query_.question() != Question::Call)
    return order.emplace(members_.declaredOrder(true));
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
    if (sees_ == Sees::AllFunctions || (isMethod && sees_ == Sees::OnlyMethods)) methods.push_back(method);
  }
  // The methods of class bodies belong to the top level's generic, but are kept in their classes. So they
  // die with them, and only the first argument's own ancestors need be looked at.
  if (Query::isTopLevel(generic) && !orders_.empty() && (query_.isPublished(name()) || !members_.isPlain()))
    addClassMethods(methods);
  return methods;
}

std::optional<Holder> Dispatch::scopeAround(const Holder& generic) {
  if (Query::isTopLevel(generic)) return std::nullopt;
  const bool hides = rules_.generics == DispatchRules::Generics::Hiding && !methodsOf(generic).empty();
  query_.because("generics", hides ? "a local function hides all outer ones of its name"
                                   : "if no local method applies, the outer ones are tried");
  return hides ? std::nullopt : query_.outerGeneric(generic);
}

std::vector<Dispatch::Method> Dispatch::allMethods() {
  std::vector<Method> all;
  for (std::optional<Holder> scope = generic_; scope; scope = scopeAround(*scope)) {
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
    const bool isPassed = index == 0 && followsHome_ && query_.isAny(query_.home().type());
    return isPassed ? std::nullopt : std::optional(kRankOfAny);
  }
  if (rules_.hasTwoSteps() && isUntypedNil(index)) return rankOfNil(*annotation);
  return orderOf(index).placeOf(*annotation);
}

// A place in an order ranks any two ancestors. Where parents have no order, only a subtype is better than a
// type.
bool Dispatch::beats(const Applicable& one, const Applicable& other) {
  if (rules_.hasTwoSteps()) return fitsBetter(one.method, other.method);
  const bool needsSubtype = rules_.members.order == ParentOrder::Unordered;
  for (std::size_t i = 0; i < one.ranks.size(); ++i) {
    const Type* ours = needsSubtype ? one.method.typeAt(i) : nullptr;
    const Type* theirs = needsSubtype ? other.method.typeAt(i) : nullptr;
    const bool areClasses =
        ours != nullptr && theirs != nullptr && !query_.isAny(ours) && !query_.isAny(theirs);
    if (areClasses ? !query_.lineOf(query_.holderOf(*ours)).placeOf(*theirs) : one.ranks[i] > other.ranks[i])
      return false;
  }
  return true;
}

/// CLOS's `call-next-method`: the one after the running method, among all that apply to these arguments.
std::optional<Slot> Dispatch::nextMethod() {
  Dispatch whole(query_, generic_, rules_, sees_);
  whole.followsHome_ = false;
  const std::vector<ObjectModel::Candidate> all = whole.inOrder(0);
  const auto running = ranges::find_if(all, [&](const auto& each) {
    return each.applies && each.slot.function() == query_.enclosingMethod();
  });
  if (running == all.end() || running + 1 == all.end() || !running[1].applies) return std::nullopt;
  query_.because("next", "super means the next method that applies to all the arguments");
  return running[1].slot;
}

std::optional<Dispatch::Applicable> Dispatch::applicable(const Method& method, std::size_t spareParameters) {
  if (!method.isOtherHalf && method.function().parameters.size() != orders_.size() + spareParameters)
    return std::nullopt;
  boost::container::small_vector<Rank, 4> ranks;
  for (std::size_t i = 0; i < orders_.size(); ++i) {
    const auto place = rank(method, i);
    if (!place) return std::nullopt;
    ranks.push_back(*place);
  }
  return Applicable{method, std::move(ranks)};
}

std::optional<Slot> Dispatch::choose() {
  if (const auto next = followsHome_ && rules_.superIsNextMethod ? nextMethod() : std::nullopt) return next;
  for (std::optional<Holder> scope = generic_; scope; scope = scopeAround(*scope)) {
    const std::vector<Method> methods = methodsOf(*scope);
    std::vector<Applicable> candidates;
    for (const Method& method : methods) {
      if (auto candidate = applicable(method)) candidates.push_back(std::move(*candidate));
    }
    if (rules_.hasTwoSteps()) narrow(candidates, methods);
    // Where parents have an order, a method that beats every other also comes first from left to right.
    const Applicable* first =
        candidates.empty() ? nullptr : &*ranges::min_element(candidates, std::less{}, &Applicable::ranks);
    const auto isBest = [&](const Applicable& one) {
      return ranges::all_of(candidates, [&](const Applicable& other) { return beats(one, other); });
    };
    bool isClear = first == nullptr || isBest(*first);
    if (const auto best = isClear ? candidates.end() : ranges::find_if(candidates, isBest);
        best != candidates.end()) {
      first = &*best;
      isClear = true;
    }
    if (query_.explains()) explain(methods, candidates.size(), first, isClear);
    if (!isClear && !rules_.leftToRight) ambiguous(candidates);
    if (first == nullptr) continue;
    if (rules_.hasTwoSteps()) return secondStep(first->method);
    const bool mayBeOverridden =
        first->method.classRank && !first->method.isReversed && rules_.members.usesDeclaredReceiver();
    return mayBeOverridden ? members_.overrider(first->method.slot, true) : first->method.slot;
  }
  return std::nullopt;
}

std::vector<ObjectModel::Candidate> Dispatch::inOrder(std::size_t spareParameters) {
  std::vector<ObjectModel::Candidate> all;
  for (std::optional<Holder> scope = generic_; scope; scope = scopeAround(*scope)) {
    std::vector<Applicable> fitting;
    std::map<std::vector<const Type*>, std::vector<const Function*>> seen;
    for (const Method& method : methodsOf(*scope)) {
      std::vector<const Function*>& later = seen[method.annotations()];
      const Function* function = method.slot.function();
      const auto replacesIt = [&](const Function* other) {
        return function == nullptr || other == nullptr || other->isMarkedLike(*function);
      };
      if (std::any_of(later.begin(), later.end(), replacesIt)) continue;
      later.push_back(function);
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
