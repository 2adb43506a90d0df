#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace paralox {

/// Why a file can't be imported, as a sentence. The compiler adds which file, and where it was asked for.
class ImportError : public std::runtime_error {
 public:
  using runtime_error::runtime_error;
};

/// Decides what `import` may read. The core opens no file itself.
class Importer {
 public:
  struct File {
    std::string identity;  ///< The same for every path that leads to this file.
    std::string name;      ///< For messages.
  };

  virtual ~Importer() = default;

  /// The identity of the main program, or empty if it is not a file.
  [[nodiscard]] virtual std::string main() const { return {}; }
  /// What `path` means in the file whose identity is `from`. Throws `ImportError`.
  [[nodiscard]] virtual File find(const std::string& from, std::string_view path) const = 0;
  /// Its bytes. Throws `ImportError`.
  [[nodiscard]] virtual std::string read(const File& file) const = 0;
};

}  // namespace paralox
