#include "paralox/embed/file_importer.hpp"

#include <cerrno>
#include <cstdint>
#include <fstream>

namespace paralox {
namespace {

namespace fs = std::filesystem;

/// Even if it is all CRLF, a longer file is over the limit for a program.
constexpr std::uintmax_t kLongestFile = std::uintmax_t{129} << 20U;

[[noreturn]] void refuseImport(const std::error_code& error) { throw ImportError(error.message() + "."); }

}  // namespace

FileImporter FileImporter::forProgram(const fs::path& path) {
  FileImporter importer;
  std::error_code ignored;
  // A file given as /dev/stdin leads to its real place too.
  if (fs::is_regular_file(path, ignored)) importer.main_ = fs::canonical(path, ignored);
  importer.folder_ = importer.main_.empty() ? fs::current_path(ignored) : importer.main_.parent_path();
  return importer;
}

FileImporter FileImporter::within(const fs::path& folder) {
  FileImporter importer;
  importer.folder_ = fs::canonical(folder / ".");
  importer.isConfined_ = true;
  return importer;
}

void FileImporter::requireAllowed(const fs::path& path) const {
  if (isConfined_ && *path.lexically_proximate(folder_).begin() == "..")
    throw ImportError("It is outside the folder that this program may read.");
}

Importer::File FileImporter::find(const std::string& from, std::string_view path) const {
  if (path.empty()) throw ImportError("The file's name is empty.");
  const fs::path asked = (from.empty() ? folder_ : fs::path(from).parent_path()) / path;
  // First, so that the answer tells nothing of what lies outside.
  requireAllowed(asked.lexically_normal());
  std::error_code error;
  const fs::path real = fs::canonical(asked, error);
  if (error == std::errc::no_such_file_or_directory) {
    const std::string sought = asked.lexically_normal().lexically_proximate(folder_).string();
    if (std::error_code ignored; fs::is_regular_file(fs::path(asked) += ".lox", ignored))
      throw ImportError("There is no such file. Did you mean '" + std::string(path) + ".lox'?");
    throw ImportError(sought == path ? "There is no such file." : "There is no file '" + sought + "'.");
  }
  if (error) refuseImport(error);
  requireAllowed(real);
  return {real.string(), real.lexically_proximate(folder_).string()};
}

std::string FileImporter::read(const File& file) const {
  std::error_code error;
  const fs::file_status status = fs::status(file.identity, error);
  if (error) refuseImport(error);
  if (fs::is_directory(status)) throw ImportError("It is a folder. Name one file in it.");
  // A device or a pipe might never end.
  if (!fs::is_regular_file(status)) throw ImportError("It is not an ordinary file.");
  const std::uintmax_t size = fs::file_size(file.identity, error);
  if (error) refuseImport(error);
  if (size > kLongestFile) throw ImportError("It is longer than the limit of 64 MiB.");

  std::string bytes(static_cast<std::size_t>(size), '\0');
  std::ifstream stream(file.identity, std::ios::binary);
  if (!stream) refuseImport({errno, std::generic_category()});
  if (!stream.read(bytes.data(), static_cast<std::streamsize>(size)))
    throw ImportError("It can't be read to its end.");
  return bytes;
}

}  // namespace paralox
