#include "paralox/scripted/script/script.hpp"

namespace paralox::scripted {

Importer::File RecordedImports::find(const std::string& from, std::string_view path) const {
  std::pair key(from, std::string(path));
  if (const auto known = found_.find(key); known != found_.end()) return known->second;
  if (files_ == nullptr) throw ImportError("A model can't read other files here.");
  return found_.emplace(std::move(key), files_->find(from, path)).first->second;
}

std::string RecordedImports::read(const File& file) const {
  if (const auto known = sources_.find(file.identity); known != sources_.end()) return known->second;
  if (files_ == nullptr) throw ImportError("A model can't read other files here.");
  return sources_.emplace(file.identity, files_->read(file)).first->second;
}

std::string Script::prelude() const {
  std::string text =
#include "script_prelude.inc"
      ;
  for (const HookFamily& family : families) text += family.prelude;
  return text;
}

}  // namespace paralox::scripted
