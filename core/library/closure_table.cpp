#include "paralox/core/library/closure_table.hpp"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

#include "paralox/core/code/code.hpp"
#include "paralox/core/heap/tracer.hpp"

namespace paralox {
namespace {

std::span<Value> capturesOf(Value closure) {
  return {closure.as<Closure>()->captures(), codeOf(closure.as()).captures.size()};
}

}  // namespace

// A recursive function captures itself, and that must not set two copies of it apart.
std::size_t ClosureTable::hash(Value closure) {
  std::size_t sum = closure.as()->shape;
  for (const Value each : capturesOf(closure)) {
    if (!each.is(closure)) boost::hash_combine(sum, hashOfIdentity(heap_, strings_, each));
  }
  return sum;
}

bool ClosureTable::areAlike(Value one, Value other) {
  if (one.as()->shape != other.as()->shape) return false;
  const std::span<Value> first = capturesOf(one);
  const std::span<Value> second = capturesOf(other);
  return std::equal(first.begin(), first.end(), second.begin(), second.end(), [&](Value mine, Value theirs) {
    if (mine.is(one) || theirs.is(other)) return mine.is(one) && theirs.is(other);
    // Numbers go by their bits, as a function can tell 0 from -0.
    return mine.is(theirs) || (isText(mine) && strings_.equal(mine, theirs));
  });
}

Value ClosureTable::intern(Value closure) {
  const std::size_t key = hash(closure);
  for (auto [each, end] = closures_.equal_range(key); each != end; ++each) {
    if (areAlike(each->second, closure)) return each->second;
  }
  Table::value_type& entry = *closures_.emplace(key, closure);
  if (heap_.isYoung(closure)) young_.push_back(&entry);
  return closure;
}

void ClosureTable::sweepYoung() {
  for (Table::value_type* entry : young_) {
    if (Tracer::survives(entry->second)) continue;
    auto place = closures_.equal_range(entry->first).first;
    while (&*place != entry) ++place;
    closures_.erase(place);
  }
  young_.clear();
}

void ClosureTable::sweep() {
  for (auto each = closures_.begin(); each != closures_.end();)
    each = Tracer::survives(each->second) ? std::next(each) : closures_.erase(each);
  young_.clear();
}

}  // namespace paralox
