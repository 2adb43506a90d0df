#include "paralox/tools/cli/models/plugin_stamp.hpp"

#ifdef __ELF__
#include <link.h>
#endif

#include <algorithm>
#include <cstring>
#include <range/v3/algorithm/mismatch.hpp>

#include "paralox/objmodel/plugin.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::cli {
namespace {

/// The system's loader crashes on a library that lacks its end, where the table of sections is.
bool isCutShort([[maybe_unused]] std::string_view bytes) {
#ifdef __ELF__
  ElfW(Ehdr) header = {};
  std::memcpy(&header, bytes.data(), std::min(sizeof header, bytes.size()));
  return bytes.starts_with(ELFMAG) &&
         header.e_shoff + std::size_t{header.e_shnum} * header.e_shentsize > bytes.size();
#else
  return false;
#endif
}

/// Clang's code relies on its caller to widen a one-byte enum, and GCC's does not widen it. Such values only
/// go from a plug-in to its host, so a host built by GCC is safe with either.
bool takesAnyCompiler(std::string_view ourLine) { return ourLine == "the compiler GCC"; }

}  // namespace

void checkPlugin(const std::string& path, std::string_view bytes) {
  const std::size_t start = bytes.find(PARALOX_STAMP_OPENING);
  if (start == std::string_view::npos) {
    throw VariantError("'" + path +
                       "' is not a Paralox plug-in. A plug-in is a shared library that uses PARALOX_PLUGIN, "
                       "and the name of a model written in Lox ends in .lox.");
  }
  const std::string_view stamp = bytes.substr(start, bytes.find('\0', start) - start);
  const std::vector<std::string_view> theirs = lab::splitLines(stamp);
  const std::vector<std::string_view> ours = lab::splitLines(PARALOX_STAMP);
  const auto [their, our] = ranges::mismatch(theirs, ours);
  if (their != theirs.end() && our != ours.end() && !takesAnyCompiler(*our)) {
    throw VariantError("The plug-in '" + path + "' was built for " +
                       lab::shortened(lab::visible(*their), 80) + ", and this program for " +
                       std::string(*our) + ". Build it again to match.");
  }
  if (theirs.size() != ours.size() || isCutShort(bytes))
    throw VariantError("The plug-in '" + path + "' is damaged or cut short. Build it again.");
}

}  // namespace paralox::cli
