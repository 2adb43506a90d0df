#pragma once

#include <array>
#include <memory>
#include <span>
#include <vector>

#include "paralox/core/code/tier.hpp"
#include "paralox/core/dispatch/recipe.hpp"
#include "paralox/core/observe/costs.hpp"

// Inline caches. Asking the model is slow, but one place in a program mostly meets the same few shapes. So
// each such place, a "site", keeps the answers that it has had, as "stubs", in a table keyed by shapes.
//
// A site's operands lie in a "window": a run of registers in the caller's frame that holds the callee, the
// receiver and the arguments. A position is an index into that.
namespace paralox {

using Positions = boost::container::small_vector<std::uint16_t, 4>;

/// A recipe in a site's cache, under the shapes of the operands that the site looks at.
struct Stub final : Dependent, Watched {
  static constexpr std::size_t kQuickKeys = 4;

  Stub(Site& owner, Recipe steps) : recipe(std::move(steps)), site(owner) {}
  void trace(Tracer& tracer) override;
  void invalidate() override;
  void retire();

  ShapeId& key(std::size_t i) { return i < kQuickKeys ? keys[i] : moreKeys[i - kQuickKeys]; }

  bool dead = false;
  std::array<ShapeId, kQuickKeys> keys{};  ///< A dead stub's first is 0, which no value has.
  Recipe recipe;
  std::vector<ShapeId> moreKeys;
  Site& site;
};

/// A site's stubs, in an open-addressed table. It is kept sparse, so that a look-up takes one probe and
/// no unpredictable branch however many shapes the site has seen.
class StubTable : public Watched {
 public:
  /// The hash of several shapes is the high bits of a weighted sum, and this is one term of it. The first
  /// weight is such that one shape alone hashes to its own number.
  [[gnu::always_inline]] static constexpr std::uint64_t weigh(std::size_t index, ShapeId shape) {
    constexpr std::array<std::uint64_t, 4> kWeights{1U << kFraction, 0x4F1B'BCDD, 0x6A09'E667, 0x5DB3'D743};
    return shape * kWeights[index % kWeights.size()] * (2 * (index / kWeights.size()) + 1);
  }

  /// For a fixed number of keys, which the compiler can unroll.
  template <class... Shapes>
  [[gnu::always_inline]] static const Stub* probeIn(Stub* const* buckets, std::uint32_t mask,
                                                    Shapes... shapes) {
    std::uint64_t at = 0;
    std::size_t index = 0;
    ((at += weigh(index++, shapes)), ...);
    at >>= kFraction;
    for (;; ++at) {
      const Stub* stub = buckets[at & mask];
      std::size_t i = 0;
      if (stub == nullptr || ((stub->keys[i++] == shapes) && ...)) [[likely]]
        return stub;
    }
  }
  template <class... Shapes>
  [[nodiscard]] [[gnu::always_inline]] const Stub* probe(Shapes... shapes) const {
    return probeIn(buckets_.data(), mask(), shapes...);
  }

  /// Null if it has none, or if it has more keys than a fast path compares.
  [[nodiscard]] [[gnu::always_inline]] const Stub* findQuickly(Value* window,
                                                               const Switches& switches) const {
    window[kSwitchesSlot] = switches.current.value;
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
  [[nodiscard]] const Stub& any() const;
  /// Whether there are few stubs, and all do the same but for their guards and their closures.
  [[nodiscard]] bool isUniform() const;
  // References, so that machine code can read them afresh.
  [[nodiscard]] Stub* const* const& buckets() const { return firstBucket_; }
  [[nodiscard]] const std::uint32_t& mask() const { return mask_; }

  static constexpr unsigned kFraction = 12;

 private:
  void empty(std::size_t size);

  /// False if the stub's own bucket was taken.
  bool place(Stub& stub);
  void rebuild(std::size_t size);

  std::vector<Stub*> buckets_;
  Stub* const* firstBucket_ = nullptr;
  std::uint32_t mask_ = 0;
  std::uint32_t quickKeys_ = 0;
  Positions positions_;
  std::uint32_t used_ = 0;
  std::uint32_t live_ = 0;
};

/// If an operator has met one case, whose plan is to enter a known method: how it does so.
struct OperatorCall {
  enum class Way : std::uint8_t {
    ByLeft,    ///< The plan depends on the left operand's shape alone.
    ByBoth,    ///< It depends on both shapes.
    Reversed,  ///< The same, and the method's receiver is the right operand.
    None,
  };

  const Stub* stub = nullptr;
  Insn* entry = nullptr;  ///< The stub has it too, but one load further away.
  Way way = Way::None;
};

/// A place where the model is asked something, and what it has answered there.
struct Site : QuerySite {
  Site(SiteInfo about, Name& member, Insn* instruction = nullptr)
      : QuerySite{std::move(about), &member}, insn(instruction) {}

  /// Says where it is written.
  void locate(const Code& in, const Insn& instruction) {
    if (in.forwards != nullptr) return standFor(*in.forwards);
    code = &in;
    at = in.function->positions[in.indexOf(&instruction)];
    library = info.asksWholeModel ? nullptr : in.library;
  }
  void standFor(const QuerySite& other) {
    code = other.code;
    at = other.at;
    library = other.library;
  }
  /// The site for calling a value that this site's own plan came up with.
  Site& forValue(bool withReceiver);

  StubTable stubs;
  std::array<std::unique_ptr<Site>, 2> valueSites;
  Costs::LookUps lookUps;
  const char* whyNotKept = nullptr;  ///< For the last answer that was not.
  Span firstUse;                     ///< For a word's site, which has no instruction.
  Insn* insn;                        ///< The instruction to quicken, if any.
  /// For an operator, whose instruction has no room for a cache.
  OperatorCall call;
  /// For an operator, whose instruction has no window: one that starts past the frame.
  Register window = 0;
  bool isSwapped = false;    ///< The operator's instruction has its operands the other way round.
  bool isTemporary = false;  ///< It serves one look-up, and keeps no plan.
  bool wasReached = false;
  bool isSettled = false;  ///< Its call has taken its last form, so `quickenDirectCall` leaves it alone.
};

/// The site of an operator that has met an object; else null.
inline Site* operatorSiteOf(const Insn& insn) { return operatorOf(insn.op()) ? insn.operatorSite : nullptr; }

/// Gives the site's instruction the form that suits its stubs.
void quicken(Site& site);
/// Makes a function fit to be entered straight from the site's instruction, whatever that does with a result.
void quickenReturns(const Site& site, const Code& callee);
/// Gives a plain call the form that suits a callee for which it needs no plan.
void quickenDirectCall(Site& site, const Cell* callee, const Value* window);
/// Takes that form back if it rests on a shape that the collector has found dead.
void forgetDeadCallee(Site& site, Heap& heap);

}  // namespace paralox
