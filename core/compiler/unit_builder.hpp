#pragma once

#include <string_view>
#include <utility>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/support/budget.hpp"
#include "paralox/core/support/hash_map.hpp"

namespace paralox {

/// Fills a unit's tables, giving equal entries one index. The views must outlive it.
class UnitBuilder {
 public:
  UnitBuilder(Unit& unit, Budget& budget)
      : unit_(unit), budget_(budget), names_(unit.source->symbolCount(), kNone) {
    unit.constants = {Nil{}, Unset{}, false, true};
    numbers_.max_load_factor(kFullTable);
    strings_.max_load_factor(kFullTable);
    globals_.max_load_factor(kFullTable);
    sites_.max_load_factor(kFullTable);
  }

  static std::uint32_t constant(std::monostate /*nil*/) { return 0; }
  static std::uint32_t constant(Unset /*unset*/) { return 1; }
  static std::uint32_t constant(bool value) { return value ? 3 : 2; }
  std::uint32_t constant(double value) {
    return intern(numbers_, __builtin_bit_cast(std::uint64_t, value), unit_.constants, [&] { return value; });
  }
  std::uint32_t constant(std::string_view text) {
    return intern(strings_, text, unit_.constants, [&] {
      budget_.take(text.size());
      return std::string(text);
    });
  }
  std::uint32_t name(Symbol symbol) {
    if (names_[symbol] == kNone) names_[symbol] = add(unit_.names, unit_.source->spelling(symbol));
    return names_[symbol];
  }
  std::uint32_t global(Symbol symbol, std::uint32_t version, GlobalPart part) {
    const std::uint64_t key =
        (std::uint64_t{version} << 2U | static_cast<unsigned>(part)) << 32U | name(symbol);
    return intern(globals_, key, unit_.globals, [&] {
      return GlobalName{unit_.source->spelling(symbol), version, part};
    });
  }
  std::uint32_t site(SiteInfo site) {
    if (site.memberCount > 0 || !site.declared.empty()) return add(unit_.sites, std::move(site));
    std::uint64_t key = std::uint64_t{site.name} << 16U | std::uint64_t{site.argumentCount} << 6U |
                        static_cast<unsigned>(site.question);
    for (const bool flag : {site.hasScope, site.hasHome, site.isOnThis, site.initializes, site.wantsType,
                            site.isForCall, site.onlyFinds, site.namesPrivate, site.precedesSuperInit})
      key = key << 1U | (flag ? 1U : 0U);
    return intern(sites_, key, unit_.sites, [&] { return std::move(site); });
  }
  std::uint32_t note(const NoteInfo& note) { return add(unit_.notes, note); }
  Function& function(std::uint32_t index) { return unit_.functions[index]; }

 private:
  static constexpr std::uint32_t kNone = ~0U;

  template <class Table, class Entry>
  std::uint32_t add(Table& table, Entry entry) {
    budget_.take(price::kTableEntry);
    table.emplace_back(std::move(entry));
    return static_cast<std::uint32_t>(table.size() - 1);
  }
  template <class Key, class Table, class Make>
  std::uint32_t intern(HashMap<Key, std::uint32_t>& indexes, Key key, Table& table, Make make) {
    const auto [found, isNew] = indexes.try_emplace(key, static_cast<std::uint32_t>(table.size()));
    if (isNew) add(table, make());
    return found->second;
  }

  Unit& unit_;
  Budget& budget_;
  std::vector<std::uint32_t> names_;  ///< By symbol.
  HashMap<std::uint64_t, std::uint32_t> numbers_;
  HashMap<std::string_view, std::uint32_t> strings_;
  HashMap<std::uint64_t, std::uint32_t> globals_;
  HashMap<std::uint64_t, std::uint32_t> sites_;
};

}  // namespace paralox
