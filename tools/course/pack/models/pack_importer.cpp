#include "paralox/tools/course/pack/models/pack_importer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <boost/algorithm/string/replace.hpp>

#include "paralox/tools/course/pack/digest.hpp"

namespace paralox::course {

std::string pathInPack(std::string_view from, std::string_view path) {
  if (path.ends_with(".so") || path.ends_with(".dylib"))
    throw ImportError("It is a native plug-in, and a pack never loads native code. Write the model in Lox.");
  if (path.starts_with('/')) throw ImportError("The path is absolute, and must lead to a file in the pack.");
  if (!path.ends_with(".lox"))
    throw ImportError("Only a .lox file can be a model of a pack, or part of one.");

  const std::string whole = std::string(from.substr(0, from.rfind('/') + 1)).append(path);
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < whole.size();) {
    const std::size_t end = std::min(whole.find('/', start), whole.size());
    const std::string_view part = std::string_view(whole).substr(start, end - start);
    if (part == "..") {
      if (parts.empty()) throw ImportError("The path leads out of the pack.");
      parts.pop_back();
    } else if (!part.empty() && part != ".") {
      parts.push_back(part);
    }
    start = end + 1;
  }
  return fmt::format("{}", fmt::join(parts, "/"));
}

std::string specInPack(std::string_view from, std::string_view spec) {
  const std::string_view file = modelFileOf(spec);
  return (file.empty() ? "" : pathInPack(from, file)).append(spec.substr(file.size()));
}

std::string aliasOf(const std::string& path) { return fmt::format("hidden-{:016x}.lox", digestOf(path)); }

std::string withoutAliases(std::string message, const Paths& paths) {
  for (const std::string& path : paths) boost::replace_all(message, aliasOf(path), path);
  return message;
}

Importer::File PackImporter::find(const std::string& from, std::string_view path) const {
  const std::string found = pathInPack(from, path);
  if (files_.contains(found)) return {found, owner_ == Owner::Secret ? aliasOf(found) : found};
  if (owner_ == Owner::Student && found == main_) throw ImportError("A model can't be built on itself.");
  // A student must not learn which other files the grader's pack has.
  if (owner_ == Owner::Student) throw ImportError("The course hands out no model file '" + found + "'.");

  // A link to a folder is never opened, so from here it looks like a folder that is not there.
  const std::string folder = found.substr(0, found.rfind('/') + 1);
  const auto first = files_.lower_bound(folder);
  if (first != files_.end() && first->first.starts_with(folder))
    throw ImportError("The pack has no file '" + found + "'.");
  throw ImportError("The pack has no folder '" + folder + "'. Links are not followed.");
}

std::string PackImporter::read(const File& file) const {
  read_.insert(file.identity);
  return files_.at(file.identity);
}

}  // namespace paralox::course
