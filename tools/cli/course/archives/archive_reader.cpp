// libarchive reads an archive from front to back, and can't jump to a file. So one pass lists the files, and
// keeps in memory those that will be wanted: text, and small archives. Anything else, such as a student's
// large zip inside a class's, is fetched by a pass of its own if it is ever asked for.
#include "paralox/tools/cli/course/archives/archive_reader.hpp"

#include <archive.h>
#include <archive_entry.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/cli/course/archives/entry_names.hpp"
#include "paralox/tools/cli/course/archives/file_tree.hpp"
#include "paralox/tools/cli/course/archives/zip_end.hpp"
#include "paralox/tools/course/check/checker.hpp"

namespace paralox::cli {
namespace {

using course::Unreadable;

constexpr std::size_t kArchiveBlockBytes = 4096;
constexpr std::size_t kTextBytesKept = course::kMostAnswerBytes + 1;
constexpr std::uint64_t kLargestArchiveKept = std::uint64_t{256} << 10U;
constexpr std::uint64_t kLongestZipTail = 16'000;
/// What an entry costs to list, even if it is empty or hidden.
constexpr std::uint64_t kListingBytes = 512;
constexpr std::array<std::string_view, 4> kTextEndings = {".lox", ".txt", ".md", ".toml"};

/// A file on disk, or else bytes.
struct ArchiveSource {
  std::string location;
  std::string bytes;
};

/// One walk over the entries.
class ArchivePass {
 public:
  explicit ArchivePass(const ArchiveSource& source) {
    // Each is named, so that a static build links no other.
    for (const auto support :
         {archive_read_support_format_zip_seekable, archive_read_support_format_tar,
          archive_read_support_format_7zip, archive_read_support_format_rar, archive_read_support_format_rar5,
          archive_read_support_filter_gzip, archive_read_support_filter_bzip2, archive_read_support_filter_xz,
          archive_read_support_filter_zstd})
      support(get());
    archive_read_set_format_option(get(), "zip", "mac-ext", nullptr);  // On macOS it is on by default.
    const int status = source.location.empty()
                           ? archive_read_open_memory(get(), source.bytes.data(), source.bytes.size())
                           : archive_read_open_filename(get(), source.location.c_str(), kArchiveBlockBytes);
    if (status != ARCHIVE_OK) throw NotAnArchive(withCause("It does not open as an archive"));
  }

  /// Null after the last.
  archive_entry* next() {
    const int status = archive_read_next_header(get(), &entry_);
    if (status == ARCHIVE_EOF) return nullptr;
    if (status != ARCHIVE_OK && status != ARCHIVE_WARN)
      throw Unreadable(withCause("The archive is damaged or encrypted"));
    return entry_;
  }

  /// The first `most` bytes of the current entry. Reading to its end also compares its checksum.
  std::string read(std::size_t most) {
    if (archive_entry_filetype(entry_) == AE_IFLNK || archive_entry_hardlink(entry_) != nullptr)
      throw Unreadable("It is a link, and links are not followed.");
    if (archive_entry_is_encrypted(entry_) != 0) throw Unreadable("It is encrypted.");
    std::string bytes;
    bytes.reserve(std::min<std::uint64_t>(most, archive_entry_size(entry_)));
    std::array<char, kArchiveBlockBytes> block;
    while (bytes.size() < most) {
      const auto count = archive_read_data(get(), block.data(), std::min(block.size(), most - bytes.size()));
      if (count < 0) throw Unreadable(withCause("It can't be unpacked"));
      if (count == 0) break;
      bytes.append(block.data(), static_cast<std::size_t>(count));
    }
    return bytes;
  }

  /// Only in a zip can a file be passed over without being unpacked.
  bool isZip() { return (archive_format(get()) & ARCHIVE_FORMAT_BASE_MASK) == ARCHIVE_FORMAT_ZIP; }

  /// Of the current entry's header, which a tar file can make as long as it likes.
  std::uint64_t headerBytes() {
    const auto bytes = archive_filter_bytes(get(), 0) - archive_read_header_position(get());
    return bytes > 0 ? static_cast<std::uint64_t>(bytes) : 0;
  }

 private:
  archive* get() { return archive_.get(); }

  std::string withCause(const std::string& what) {
    const char* cause = archive_error_string(get());
    return what + (cause != nullptr ? " (" + std::string(lab::trimmed(cause)) + ")." : ".");
  }

  Utf8Names names_;
  std::unique_ptr<archive, int (*)(archive*)> archive_{archive_read_new(), archive_read_free};
  archive_entry* entry_ = nullptr;
};

/// A file on disk is read in place, unless so much follows a zip's end that libarchive would not find it.
ArchiveSource sourceOf(const course::TreeEntry& file, Allowance& allowance) {
  if (!file.location.empty()) {
    std::error_code ignored;  // Opening it names the cause.
    const std::uint64_t size = std::filesystem::file_size(file.location, ignored);
    const auto end = endOfZip(size, [&](std::uint64_t start, std::size_t count) {
      return readPlainFile(file.location, count, start);
    });
    if (!end || size <= *end + kLongestZipTail) return {file.location, ""};
    allowance.takeBytes(*end);
    return {"", readPlainFile(file.location, *end)};
  }
  std::string bytes = file.read(allowance.bytesLeft() + 1);
  allowance.takeBytes(bytes.size());
  const auto end = endOfZip(
      bytes.size(), [&](std::uint64_t start, std::size_t count) { return bytes.substr(start, count); });
  if (end) bytes.resize(*end);
  return {"", std::move(bytes)};
}

/// The content of one entry: what the first pass kept of it, and how to get the rest.
struct ArchivedFile {
  std::shared_ptr<const ArchiveSource> source;
  std::size_t index = 0;
  std::string start = {};
  bool isWhole = false;
  std::string flaw = {};

  std::string operator()(std::size_t most) const {
    if (!flaw.empty()) throw Unreadable(flaw);
    if (isWhole || most <= start.size()) return start.substr(0, most);
    ArchivePass pass(*source);
    for (std::size_t passed = 0; passed <= index; ++passed) {
      if (pass.next() == nullptr) throw Unreadable("The archive changed while it was being read.");
    }
    return pass.read(most);
  }
};

/// Keeps as much of the current entry as will be wanted.
void keepStart(ArchivedFile& file, ArchivePass& pass, const std::string& path, std::uint64_t size,
               Allowance& allowance) {
  std::size_t wanted = 0;
  if (ranges::any_of(kTextEndings, [&](std::string_view ending) { return path.ends_with(ending); }))
    wanted = kTextBytesKept;
  if (course::isArchiveName(path) && (size <= kLargestArchiveKept || !pass.isZip())) wanted = size + 1;
  if (wanted == 0) return;
  try {
    file.start = pass.read(wanted);
    file.isWhole = file.start.size() < wanted;
  } catch (const Unreadable& error) {
    file.flaw = error.what();
  }
  if (pass.isZip()) allowance.takeBytes(file.start.size());
}

}  // namespace

course::FileTree readArchive(const course::TreeEntry& file, Allowance& allowance) {
  const auto source = std::make_shared<const ArchiveSource>(sourceOf(file, allowance));

  course::FileTree tree;
  std::map<std::string, std::size_t> placeByName;
  ArchivePass pass(*source);
  for (std::size_t index = 0; archive_entry* entry = pass.next(); ++index) {
    const char* name = archive_entry_pathname(entry);
    if (name == nullptr) throw Unreadable("The name of a file in it is damaged.");
    course::TreeEntry listed{pathOfEntry(name)};
    if (archive_entry_filetype(entry) == AE_IFDIR && !listed.isFolder()) listed.path += '/';
    const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
    allowance.takeBytes(kListingBytes + listed.path.size());
    if (!pass.isZip()) allowance.takeBytes(size + pass.headerBytes());
    if (listed.path.empty()) continue;

    std::string key = name;
    if (const std::size_t end = course::endOfClutter(listed.path); end != std::string::npos) {
      key = listed.path = listed.path.substr(0, end) + "/";
    } else if (!listed.isFolder()) {
      allowance.takeFile();
      ArchivedFile content{source, index};
      keepStart(content, pass, listed.path, size, allowance);
      listed.read = std::move(content);
    }
    // A file that was added again replaces the earlier one, as it does on unpacking.
    const std::size_t place = placeByName.try_emplace(std::move(key), tree.size()).first->second;
    tree.resize(std::max(tree.size(), place + 1));
    tree[place] = std::move(listed);
  }
  return tree;
}

}  // namespace paralox::cli
