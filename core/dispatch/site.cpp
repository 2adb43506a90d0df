#include "paralox/core/dispatch/site.hpp"

#include <algorithm>
#include <bit>

#include "paralox/core/heap/tracer.hpp"

namespace paralox {
namespace {

/// A table that fills up this far starts again.
constexpr std::size_t kMostStubs = std::size_t{1} << 18U;
/// A small table grows to avoid any collision, up to so many buckets, and so many for each stub.
constexpr std::size_t kMostPerfectBuckets = 4096;
constexpr std::size_t kMostBucketsPerStub = 64;
constexpr std::size_t kMostUniform = 32;

}  // namespace

void Stub::trace(Tracer& tracer) {
  recipe.eachValue([&](Value& value) { tracer.visit(value); });
}

void Stub::invalidate() {
  if (!dead) ++site.lookUps.invalidations;
  retire();
}

void Stub::retire() {
  if (dead) return;
  dead = true;
  keys[0] = 0;
  changed();
  site.stubs.noteDeath();
  quicken(site);
}

const Stub* StubTable::find(const Value* window) const {
  if (live_ == 0) return nullptr;
  std::uint64_t at = 0;
  for (std::size_t i = 0; i < positions_.size(); ++i) at += weigh(i, shapeIdOf(window[positions_[i]]));
  for (at >>= kFraction; Stub* stub = buckets_[at & mask_]; ++at) {
    std::size_t i = 0;
    const auto matches = [&](std::uint16_t position) {
      return stub->key(i++) == shapeIdOf(window[position]);
    };
    if (!stub->dead && std::all_of(positions_.begin(), positions_.end(), matches)) return stub;
  }
  return nullptr;
}

bool StubTable::place(Stub& stub) {
  std::uint64_t home = 0;
  for (std::size_t i = 0; i < positions_.size(); ++i) home += weigh(i, stub.key(i));
  std::uint64_t at = home >>= kFraction;
  while (buckets_[at & mask_] != nullptr) ++at;
  buckets_[at & mask_] = &stub;
  ++used_;
  return at == home;
}

void StubTable::empty(std::size_t size) {
  buckets_.assign(size, nullptr);
  firstBucket_ = buckets_.data();
  mask_ = static_cast<std::uint32_t>(size - 1);
  used_ = 0;
}

void StubTable::rebuild(std::size_t size) {
  std::vector<Stub*> stubs = std::move(buckets_);
  std::erase_if(stubs, [](const Stub* stub) { return stub == nullptr || stub->dead; });
  for (size = std::bit_ceil(std::max(size, 4 * stubs.size() + 2));; size *= 2) {
    empty(size);
    bool perfect = true;
    for (Stub* stub : stubs) perfect &= place(*stub);
    if (perfect || size >= std::min(kMostPerfectBuckets, kMostBucketsPerStub * stubs.size())) return;
  }
}

void StubTable::clear() {
  for (Stub* stub : buckets_) {
    if (stub == nullptr) continue;
    stub->dead = true;
    stub->changed();
  }
  empty(2);
  live_ = 0;
}

void StubTable::add(Stub& stub, const Positions& operands, const Value* window) {
  const std::size_t known = positions_.size();
  for (const std::uint16_t operand : operands) {
    const auto at = std::lower_bound(positions_.begin(), positions_.end(), operand);
    if (at == positions_.end() || *at != operand) positions_.insert(at, operand);
  }
  if (positions_.size() != known) changed();
  if (positions_.size() != known || buckets_.empty() || live_ >= kMostStubs) clear();
  quickKeys_ = positions_.size() <= Stub::kQuickKeys ? static_cast<std::uint32_t>(positions_.size()) : 0;
  stub.moreKeys.resize(std::max(positions_.size(), Stub::kQuickKeys) - Stub::kQuickKeys);
  for (std::size_t i = 0; i < positions_.size(); ++i) stub.key(i) = shapeIdOf(window[positions_[i]]);
  ++live_;
  const bool collided = !place(stub);
  const bool roomToGrow = buckets_.size() < std::min(kMostPerfectBuckets, kMostBucketsPerStub * live_);
  if (std::size_t{2} * used_ > buckets_.size()) {
    rebuild(0);
  } else if (collided && roomToGrow) {
    rebuild(2 * buckets_.size());
  }
}

void StubTable::noteDeath() {
  if (--live_ <= 1) rebuild(0);
}

const Stub& StubTable::any() const {
  return **std::find_if(buckets_.begin(), buckets_.end(),
                        [](const Stub* stub) { return stub != nullptr && !stub->dead; });
}

bool StubTable::isUniform() const {
  if (live_ > kMostUniform) return false;
  const Recipe& first = any().recipe;
  return std::all_of(buckets_.begin(), buckets_.end(), [&](const Stub* stub) {
    if (stub == nullptr || stub->dead) return true;
    const Recipe& other = stub->recipe;
    return other.shortcut == first.shortcut && other.frameOffset == first.frameOffset &&
           (first.shortcut == Recipe::Shortcut::EnterKnown ? other.entry == first.entry
                                                           : other.word == first.word);
  });
}

Site& Site::forValue(bool withReceiver) {
  if (info.question == Question::Call && withReceiver == hasReceiver) return *this;
  std::unique_ptr<Site>& site = valueSites[withReceiver ? 1 : 0];
  if (!site) {
    site = std::make_unique<Site>(
        SiteInfo{.question = Question::Call, .argumentCount = info.argumentCount, .declared = info.declared},
        *name);
    site->hasReceiver = withReceiver;
    site->standFor(*this);
    site->isTemporary = isTemporary;
  }
  return *site;
}

}  // namespace paralox
