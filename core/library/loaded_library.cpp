#include "paralox/core/library/loaded_library.hpp"

#include <fmt/format.h>

#include "paralox/core/library/marshal.hpp"

namespace paralox {

void LoadedLibrary::start(const Library& library, std::vector<Code*> codes) {
  const std::vector<Value> values = unmarshal(state_, *this, library.globals, codes,
                                              [](std::uint32_t /*handle*/) { return Value::unset(); });
  for (std::size_t i = 0; i < library.unit.globals.size(); ++i) {
    if (!values[i].isUnset()) global(state_.names.pin(library.unit.globals[i].name)).define(values[i]);
  }
  codes_ = std::move(codes);
}

Global& LoadedLibrary::global(Name& name) {
  return globals_.try_emplace(&name, Global{.value = builtIn(name.text), .name = &name}).first->second;
}

Value LoadedLibrary::builtIn(std::string_view name) {
  if (const auto own = ownBuiltIns_.find(name); own != ownBuiltIns_.end()) return own->second;
  const Global* global = state_.globals.find(state_.names.intern(name));
  return global != nullptr ? global->builtIn : Value::unset();
}

std::optional<std::string> LoadedLibrary::placeOfError() const {
  if (!state_.program.codeAt(state_.pc).isInLibrary) return std::nullopt;
  return fmt::format("That was in the model, at {}.", state_.program.spanOf(state_.pc).place());
}

void LoadedLibrary::trace(Tracer& tracer) {
  for (auto& entry : globals_) tracer.visit(entry.second.value);
}

}  // namespace paralox
