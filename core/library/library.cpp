#include "paralox/core/library/library.hpp"

#include <fmt/format.h>

#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

template <bool kChecksAnnotations>
void applyToList(Machine& machine, const Builtin& /*itself*/, Arguments arguments) {
  callWithParameters(machine, arguments[0], arguments[1].as<List>()->view(), kChecksAnnotations);
}

constexpr std::array kLibraryBuiltIns{
    Builtin{"apply", 2, {kAnything, kAList}, nullptr, applyToList<true>},
    Builtin{"enter", 2, {kAnything, kAList}, nullptr, applyToList<false>},
};

}  // namespace

void LoadedLibrary::load(const Library& library) {
  name_ = library.name;
  for (const Builtin& each : kLibraryBuiltIns) ownBuiltIns_[each.name] = newNative(machine_, each);
  std::vector<Code*> codes = machine_.program.load(library.unit, Origin::Library);
  const std::vector<Value> values =
      unmarshal(machine_, library.globals, codes, [](std::uint32_t /*handle*/) { return Value::unset(); });
  for (std::size_t i = 0; i < library.unit.globals.size(); ++i) {
    if (!values[i].isUnset()) global(machine_.names.pin(library.unit.globals[i].name)).define(values[i]);
  }
  codes_ = std::move(codes);
}

Global& LoadedLibrary::global(Name& name) {
  return globals_.try_emplace(&name, Global{.value = builtIn(name.text), .name = &name}).first->second;
}

Value LoadedLibrary::builtIn(std::string_view name) {
  if (const auto own = ownBuiltIns_.find(name); own != ownBuiltIns_.end()) return own->second;
  const Global* global = machine_.globals.find(machine_.names.intern(name));
  return global != nullptr ? global->builtIn : Value::unset();
}

Site& LoadedLibrary::siteForCall(std::size_t argumentCount) {
  Site*& site = callSites_[argumentCount];
  if (site == nullptr) {
    const SiteInfo info{.question = Question::Call,
                        .argumentCount = static_cast<std::uint16_t>(argumentCount)};
    site = machine_.caches.sites()[machine_.caches.addSite(info, machine_.names.pin(""), nullptr)].get();
    site->code = codes_.front();
  }
  return *site;
}

std::optional<std::string> LoadedLibrary::placeOfError() const {
  if (!machine_.program.codeAt(machine_.pc).isInLibrary) return std::nullopt;
  return fmt::format("That was in the model, at {}:{}.", name_, machine_.program.spanOf(machine_.pc).line);
}

void LoadedLibrary::trace(Tracer& tracer) {
  for (auto& entry : globals_) tracer.visit(entry.second.value);
}

}  // namespace paralox
