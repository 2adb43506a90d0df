#pragma once

#include <map>
#include <memory>
#include <tuple>
#include <utility>
#include <vector>

#include "paralox/core/dispatch/site.hpp"
#include "paralox/core/host/options.hpp"

namespace paralox {

/// All of a machine's sites, and the policy for filling them. Stubs are weak: they keep no shape alive.
class Caches {
 public:
  /// The number of a blank site, which stands for that of every instruction that has none yet.
  static constexpr std::uint32_t kNoSite = 0;

  Caches(const QueryContext& context, CacheMode mode);

  [[nodiscard]] const QueryContext& context() const { return context_; }
  /// A site is many times the size of its instruction, so it is made only when it is first needed.
  Site& site(const Insn& insn) {
    return insn.cache.site != kNoSite ? *sites_[insn.cache.site] : makeSite(insn);
  }
  /// The instruction's site, or the blank one, on which every fast path misses.
  [[nodiscard]] const Site& peek(const Insn& insn) const { return *sites_[insn.cache.site]; }
  [[nodiscard]] const SiteInfo& infoAt(const Insn& insn) const {
    return insn.cache.site != kNoSite ? peek(insn).info : *insn.siteInfo;
  }
  /// Most operators only ever meet numbers, so one gets a site when it first meets an object.
  Site& siteForOperator(Insn& insn);
  /// The site that words of this pinned name share when they have so many arguments.
  Site& siteForWord(Name& name, std::uint16_t argumentCount);
  /// The site for what `apply`, `send` and the like ask, where `caller` gives them a list or a name that is
  /// known only as it runs.
  Site& sharedSite(const SiteInfo& info, Name& name, const Code& caller);
  [[nodiscard]] const std::vector<std::unique_ptr<Site>>& sites() const { return sites_; }
  [[nodiscard]] bool isOn() const { return mode_ != CacheMode::Off; }

  /// From the cache, or else from the model. `scratch` holds a recipe that is not kept.
  const Recipe& recipeFor(Site& site, Value* window, std::optional<Recipe>& scratch) {
    window[kSwitchesSlot] = state_.switches.current.value;
    const Stub* stub = site.stubs.find(window);
    const bool applies =
        stub != nullptr && (!stub->recipe.excluded || stub->recipe.isFor(stub->recipe.source.fetch(window)));
    return applies ? stub->recipe : miss(site, window, scratch);
  }
  /// From the model, whatever the cache mode.
  Recipe recipeOnce(Site& site, Value* window);

  /// Keeps the functions that were made for stubs which can still be used.
  void traceOwned(Tracer& tracer);
  /// Drops the stubs that mention something dead.
  void sweep();

 private:
  std::uint32_t addSite(const SiteInfo& info, Name& name, Insn* insn);
  [[gnu::noinline]] Site& makeSite(const Insn& insn);
  const Recipe& miss(Site& site, Value* window, std::optional<Recipe>& scratch);
  [[nodiscard]] bool hasLiveShapes(Stub& stub) const;
  [[nodiscard]] bool survives(Stub& stub) const;

  std::vector<std::unique_ptr<Site>> sites_;
  QueryContext context_;
  ProgramState& state_;
  CacheMode mode_;
  std::map<std::pair<const Name*, std::uint16_t>, Site*> wordSites_;
  std::map<std::tuple<const Library*, const Name*, Question, std::uint16_t>, Site*> sharedSites_;
  std::vector<Stub*> stubs_;
};

}  // namespace paralox
