#pragma once

#include <bit>
#include <string_view>
#include <utility>

#include "paralox/core/bytecode/unit.hpp"
#include "paralox/core/hash_map.hpp"

namespace paralox {

/// Fills a unit's tables, giving equal entries one index. The views must outlive it.
class UnitBuilder {
 public:
  explicit UnitBuilder(Unit& unit) : unit_(unit) { unit.constants = {Nil{}, Unset{}, false, true}; }

  static std::uint32_t constant(std::monostate /*nil*/) { return 0; }
  static std::uint32_t constant(Unset /*unset*/) { return 1; }
  static std::uint32_t constant(bool value) { return value ? 3 : 2; }
  std::uint32_t constant(double value) {
    return intern(numbers_, std::bit_cast<std::uint64_t>(value), unit_.constants, value);
  }
  std::uint32_t constant(std::string_view text) {
    return intern(strings_, text, unit_.constants, std::string(text));
  }
  std::uint32_t name(std::string_view text) { return intern(names_, text, unit_.names, std::string(text)); }
  std::uint32_t global(std::string_view text, std::uint32_t version) {
    const std::uint64_t key = std::uint64_t{version} << 32U | name(text);
    return intern(globals_, key, unit_.globals, GlobalName{std::string(text), version});
  }
  std::uint32_t site(SiteInfo site) {
    unit_.sites.push_back(std::move(site));
    return static_cast<std::uint32_t>(unit_.sites.size() - 1);
  }
  std::uint32_t note(NoteInfo note) {
    unit_.notes.push_back(std::move(note));
    return static_cast<std::uint32_t>(unit_.notes.size() - 1);
  }
  Function& function(std::uint32_t index) { return unit_.functions[index]; }

 private:
  template <class Key, class Table, class Entry>
  static std::uint32_t intern(HashMap<Key, std::uint32_t>& indexes, Key key, Table& table, Entry entry) {
    const auto [found, isNew] = indexes.try_emplace(key, static_cast<std::uint32_t>(table.size()));
    if (isNew) table.emplace_back(std::move(entry));
    return found->second;
  }

  Unit& unit_;
  HashMap<std::uint64_t, std::uint32_t> numbers_;
  HashMap<std::string_view, std::uint32_t> strings_;
  HashMap<std::string_view, std::uint32_t> names_;
  HashMap<std::uint64_t, std::uint32_t> globals_;
};

}  // namespace paralox
