#include "paralox/core/library/loaded_library.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "paralox/core/library/marshal.hpp"

namespace paralox {

void Libraries::add(const Library& library, const std::function<std::vector<Code*>(LoadedLibrary&)>& link) {
  // An earlier try may have run out of memory.
  LoadedLibrary& loaded = all_.size() > started_ ? all_.back() : all_.emplace_back(LoadedLibrary{library});
  loaded.codes = link(loaded);
  const std::vector<Value> values = unmarshal(state_, *this, library.values, loaded.codes,
                                              [](std::uint32_t /*node*/) { return Value::unset(); });
  const Value* value = values.data();
  for (const GlobalName& each : library.unit.globals) {
    if (!value->isUnset()) global(loaded, state_.names.pin(each.name)).define(*value);
    ++value;
  }
  for (const std::string& text : library.exports) {
    const Name& name = state_.names.pin(text);
    Global& given = state_.globals.byName(name);
    given.define(exported_[&name] = *value++);
    given.isFromModel = true;
  }
  for (const std::string& name : library.switches) state_.switches.declare(name);
  ++started_;
}

LoadedLibrary& Libraries::loaded(const Library& library) {
  const auto found = std::find_if(all_.begin(), all_.end(),
                                  [&](const LoadedLibrary& each) { return &each.library == &library; });
  if (found == all_.end()) throw RuntimeError("The object model has not listed the library that it uses.");
  return *found;
}

// A library is linked before its own exports exist, so it sees only those of the models below it.
Global& Libraries::global(LoadedLibrary& library, Name& name) {
  const auto exported = exported_.find(&name);
  const Value value = exported != exported_.end() ? exported->second : builtIn(name.text);
  return library.globals.try_emplace(&name, Global{.value = value, .name = &name}).first->second;
}

Value Libraries::builtIn(std::string_view name) {
  if (const auto own = builtIns_.find(name); own != builtIns_.end()) return own->second;
  const Global* global = state_.globals.find(state_.names.intern(name));
  return global != nullptr ? global->builtIn : Value::unset();
}

std::optional<std::string> Libraries::placeOfError() const {
  if (state_.program.codeAt(state_.pc).library == nullptr) return std::nullopt;
  return fmt::format("That was in the model, at {}.", state_.program.spanOf(state_.pc).place());
}

void Libraries::trace(Tracer& tracer) {
  for (LoadedLibrary& library : all_) {
    for (auto& entry : library.globals) tracer.visit(entry.second.value);
  }
  for (auto& entry : builtIns_) tracer.visit(entry.second);
  for (auto& entry : exported_) tracer.visit(entry.second);
}

}  // namespace paralox
