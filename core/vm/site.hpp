#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "paralox/core/vm/recipe.hpp"

namespace paralox {

using Positions = boost::container::small_vector<std::uint16_t, 4>;

/// A recipe in a site's cache, under the shapes of the operands that the site looks at.
struct Stub final : Dependent {
  static constexpr std::size_t kQuickKeys = 4;

  Stub(Site& owner, Recipe steps) : recipe(std::move(steps)), site(owner) {}
  void trace(Tracer& tracer) override;
  void invalidate() override;

  ShapeId& key(std::size_t i) { return i < kQuickKeys ? keys[i] : moreKeys[i - kQuickKeys]; }

  bool dead = false;
  std::array<ShapeId, kQuickKeys> keys{};  ///< A dead stub's first is 0, which no value has.
  Recipe recipe;
  std::vector<ShapeId> moreKeys;
  Site& site;
};

/// A site's stubs, in an open-addressed table. It is kept sparse, so that a look-up takes one probe and
/// no unpredictable branch however many shapes the site has seen.
class StubTable {
 public:
  static constexpr std::uint32_t mix(std::uint32_t hash, ShapeId shape) {
    return ((hash * 0x9E37'79B1U) >> 11U) + shape;
  }

  /// For a fixed number of keys, which the compiler can unroll.
  template <class... Shapes>
  static const Stub* probe(Stub* const* buckets, std::uint32_t mask, Shapes... shapes) {
    std::uint32_t at = 0;
    ((at = mix(at, shapes)), ...);
    for (;; ++at) {
      const Stub* stub = buckets[at & mask];
      std::size_t i = 0;
      if (stub == nullptr || ((stub->keys[i++] == shapes) && ...)) [[likely]]
        return stub;
    }
  }
  template <class... Shapes>
  [[nodiscard]] const Stub* probe(Shapes... shapes) const {
    return probe(buckets_.data(), mask(), shapes...);
  }

  /// Null if it has none, or if it has more keys than a fast path compares.
  [[nodiscard]] [[gnu::always_inline]] const Stub* findQuickly(const Value* window) const {
    const auto at = [&](std::size_t i) { return shapeIdOf(window[positions_[i]]); };
    if (quickKeys_ == 1) return probe(at(0));
    if (quickKeys_ == 2) return probe(at(0), at(1));
    if (quickKeys_ == 3) return probe(at(0), at(1), at(2));
    return quickKeys_ == 4 ? probe(at(0), at(1), at(2), at(3)) : nullptr;
  }
  [[nodiscard]] const Stub* find(const Value* window) const;

  /// `operands` are those that the stub depends on. If any is new to the site, the older stubs go.
  void add(Stub& stub, const Positions& operands, const Value* window);
  /// One of its stubs has died.
  void noteDeath();
  void clear();
  /// Lets go of dead stubs, so that they can be deleted.
  void compact() { rebuild(0); }

  [[nodiscard]] const Positions& positions() const { return positions_; }
  [[nodiscard]] std::size_t size() const { return live_; }
  [[nodiscard]] const Stub& only() const;
  [[nodiscard]] Stub* const* buckets() const { return buckets_.data(); }
  [[nodiscard]] std::uint32_t mask() const { return mask_; }

 private:
  /// False if the stub's own bucket was taken.
  bool place(Stub& stub);
  void rebuild(std::size_t size);

  std::vector<Stub*> buckets_;
  std::uint32_t mask_ = 0;
  std::uint32_t quickKeys_ = 0;
  Positions positions_;
  std::uint32_t used_ = 0;
  std::uint32_t live_ = 0;
};

/// A place where the model is asked something, and what it has answered there.
struct Site {
  Site(SiteInfo about, Name& member, Insn* instruction = nullptr)
      : info(std::move(about)),
        name(&member),
        insn(instruction),
        hasReceiver(info.question != Question::Call) {}

  /// The site for calling a value that this site's own plan came up with.
  Site& forValue(bool withReceiver);

  StubTable stubs;
  std::array<std::unique_ptr<Site>, 2> valueSites;
  SiteInfo info;
  Name* name;
  Insn* insn;  ///< The instruction to quicken, if any.
  bool hasReceiver;
  bool hasMetBuiltIn = false;
};

/// Gives the site's instruction the form that suits its stubs.
void quicken(const Site& site);
/// Gives a call that has met a built-in the form that does its work in line, if there is one.
void quickenBuiltIn(Site& site, const Native& callee, Value firstArgument);

}  // namespace paralox
