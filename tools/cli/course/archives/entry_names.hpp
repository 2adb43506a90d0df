#pragma once

#include <clocale>
#include <string>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

namespace paralox::cli {

/// libarchive gives and takes names in the encoding of the locale. While this lives, that is UTF-8 on this
/// thread, whatever the user's environment says.
class Utf8Names {
 public:
  Utf8Names();
  ~Utf8Names();
  Utf8Names(const Utf8Names&) = delete;
  Utf8Names& operator=(const Utf8Names&) = delete;

 private:
  locale_t earlier_;
};

/// The name of an archive's entry as a path in UTF-8 below the archive's top. Nothing is ever unpacked to
/// disk, so a name that climbs out with `../` or starts with `/` is harmless, and loses only that part.
std::string pathOfEntry(std::string name);

}  // namespace paralox::cli
