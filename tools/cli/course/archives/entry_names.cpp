#include "paralox/tools/cli/course/archives/entry_names.hpp"

#include <iconv.h>

#include <filesystem>
#include <range/v3/algorithm/replace.hpp>

#include "paralox/core/syntax/source.hpp"

namespace paralox::cli {
namespace {

locale_t utf8Locale() {
  // Systems name their UTF-8 locale differently, and macOS has only the second name.
  for (const char* name : {"C.UTF-8", "en_US.UTF-8"}) {
    if (locale_t locale = newlocale(LC_CTYPE_MASK, name, nullptr)) return locale;
  }
  return nullptr;
}

/// Windows writes names in a DOS code page, and does not say which. 850 is that of Western Europe, and has
/// the accented letters of 437, the format's default, in the same places.
std::string fromDosCodePage(std::string name) {
  iconv_t converter = iconv_open("UTF-8", "CP850");
  if (converter == reinterpret_cast<iconv_t>(-1)) return name;
  std::string text(3 * name.size(), '\0');
  char* from = name.data();
  char* to = text.data();
  std::size_t unread = name.size();
  std::size_t room = text.size();
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  text.resize(text.size() - room);
  return text;
}

}  // namespace

Utf8Names::Utf8Names() {
  static locale_t utf8 = utf8Locale();
  earlier_ = uselocale(utf8);
}

Utf8Names::~Utf8Names() { uselocale(earlier_); }

std::string pathOfEntry(std::string name) {
  if (checkEncoding(name)) name = fromDosCodePage(std::move(name));
  ranges::replace(name, '\\', '/');  // As some Windows tools write them.
  // At the root, `..` leads nowhere.
  return std::filesystem::path("/" + name).lexically_normal().relative_path().generic_string();
}

}  // namespace paralox::cli
