#include "paralox/tools/cli/course/archives/zip_writer.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <memory>
#include <range/v3/algorithm/count.hpp>
#include <stdexcept>

#include "paralox/tools/cli/course/archives/entry_names.hpp"
#include "paralox/tools/course/pack/comments.hpp"

namespace paralox::cli {
namespace {

la_ssize_t appendToString(archive* /*zip*/, void* text, const void* bytes, std::size_t count) {
  static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), count);
  return static_cast<la_ssize_t>(count);
}

}  // namespace

bool isZipName(const std::filesystem::path& path) {
  return course::lowered(path.extension().string()) == ".zip";
}

std::string zipOf(const course::Files& files, const std::vector<std::string>& executables) {
  const Utf8Names names;
  std::string result;
  const std::unique_ptr<archive, int (*)(archive*)> zip(archive_write_new(), archive_write_free);
  const auto check = [&](la_ssize_t status) {
    if (status >= 0 || status == ARCHIVE_WARN) return;
    const char* cause = archive_error_string(zip.get());
    throw std::runtime_error(cause != nullptr ? cause : "A zip archive could not be made.");
  };
  check(archive_write_set_format_zip(zip.get()));
  check(archive_write_set_bytes_per_block(zip.get(), 0));  // No padding at the end.
  check(archive_write_open(zip.get(), &result, nullptr, appendToString, nullptr));
  for (const auto& [name, bytes] : files) {
    const std::unique_ptr<archive_entry, void (*)(archive_entry*)> entry(archive_entry_new(),
                                                                         archive_entry_free);
    archive_entry_copy_pathname(entry.get(), name.c_str());
    archive_entry_set_mode(entry.get(), AE_IFREG | (ranges::count(executables, name) > 0 ? 0755 : 0644));
    archive_entry_set_size(entry.get(), static_cast<la_int64_t>(bytes.size()));
    check(archive_write_header(zip.get(), entry.get()));
    check(archive_write_data(zip.get(), bytes.data(), bytes.size()));
  }
  check(archive_write_close(zip.get()));
  return result;
}

}  // namespace paralox::cli
