#include "paralox/tools/lab/blame/counterparts.hpp"

#include <algorithm>
#include <cmath>
#include <range/v3/algorithm/equal.hpp>

namespace paralox::lab {
namespace {

/// As a reader would see it: NaN is NaN, and 0 is not -0.
bool isSameNumber(double one, double other) {
  return std::isnan(one) ? std::isnan(other) : one == other && std::signbit(one) == std::signbit(other);
}

bool isSameFunction(const FunctionInfo& one, const FunctionInfo& other) {
  return one.kind == other.kind && one.name == other.name && one.declaration == other.declaration;
}

}  // namespace

void Counterparts::meet(const Event& one, const Event& other) {
  for (const auto part : {&Event::subject, &Event::value, &Event::target}) {
    if (one.*part && other.*part) meet(*(one.*part), *(other.*part));
  }
  for (std::size_t index = 0; index < std::min(one.arguments.size(), other.arguments.size()); ++index)
    meet(one.arguments[index], other.arguments[index]);
}

void Counterparts::meet(const ValueInfo& one, const ValueInfo& other) {
  for (std::size_t index = 0; index < std::min(one.parts.size(), other.parts.size()); ++index)
    meet(one.parts[index], other.parts[index]);
  if (!one.isObject() || one.kind != other.kind || one.text != other.text || one.id == 0 || other.id == 0)
    return;
  if (!inFirst_.contains(other.id) && inSecond_.emplace(one.id, other.id).second)
    inFirst_.emplace(other.id, one.id);
}

bool Counterparts::matches(const ValueInfo& one, const ValueInfo& other, bool anyFunction) const {
  if (one.isFunction() && other.isFunction()) {
    if (anyFunction) return true;
    // A generic function has no one declaration, and stands for the plain function of its name.
    if (one.function && other.function && !isSameFunction(*one.function, *other.function)) return false;
  } else if (one.kind != other.kind) {
    return false;
  } else if (one.isObject()) {
    const auto partner = inSecond_.find(one.id);
    if (partner != inSecond_.end() ? partner->second != other.id : one.id != 0 || other.id != 0) return false;
  } else if (!isSameNumber(one.number, other.number) || one.isCut != other.isCut) {
    return false;
  }
  return one.text == other.text &&
         ranges::equal(one.parts, other.parts, [&](const ValueInfo& left, const ValueInfo& right) {
           return matches(left, right, anyFunction);
         });
}

bool Counterparts::same(const Event& one, const Event& other) const {
  // How a callee with a name was wrapped shows in the function that ran and in its `this`.
  const bool isNamedCall = one.kind == Event::Kind::Call && !one.name.empty();
  const bool haveSameOperands =
      (isNamedCall ? alike(one.subject, other.subject) : same(one.subject, other.subject)) &&
      ranges::equal(one.arguments, other.arguments,
                    [&](const ValueInfo& left, const ValueInfo& right) { return same(left, right); });
  if (one.kind != other.kind || one.span != other.span || one.name != other.name || !haveSameOperands ||
      one.error != other.error)
    return false;
  return one.error || (same(one.value, other.value) && same(one.target, other.target) &&
                       haveSameCallee(one, other) && one.declaration == other.declaration);
}

bool haveSameCallee(const Event& one, const Event& other) {
  return one.callee && other.callee ? isSameFunction(*one.callee, *other.callee)
                                    : !one.callee && !other.callee;
}

bool isIdentical(const ValueInfo& one, const ValueInfo& other) {
  return one.kind == other.kind && one.id == other.id && one.function == other.function &&
         isSameNumber(one.number, other.number) && one.isCut == other.isCut && one.text == other.text &&
         ranges::equal(one.parts, other.parts, isIdentical);
}

}  // namespace paralox::lab
