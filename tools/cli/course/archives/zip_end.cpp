// A zip's list of files is at its end, and a last record says where that list is (APPNOTE 4.3.14 to 4.3.16).
// libarchive looks for the record in the last 16 KiB only, though a comment of 64 KiB may follow it. And in a
// download that broke off it takes the record of a student's zip inside, so the class would be that student.
#include "paralox/tools/cli/course/archives/zip_end.hpp"

#include <algorithm>
#include <string>

#include "paralox/tools/course/grade/file_tree.hpp"

namespace paralox::cli {
namespace {

constexpr std::uint64_t kTailSearched = std::uint64_t{1} << 20U;
constexpr std::size_t kEndRecordBytes = 22;
constexpr std::size_t kZip64LocatorBytes = 20;
constexpr std::size_t kZip64RecordBytes = 56;

std::uint32_t littleEndianAt(std::string_view bytes, std::size_t at) {
  std::uint32_t number = 0;
  for (std::size_t index = 4; index-- > 0;)
    number = number << 8U | static_cast<unsigned char>(bytes[at + index]);
  return number;
}

/// Where the end record at `at` says that it lies, in the low 32 bits. One of an inner zip counts from the
/// start of that.
std::uint32_t claimedPlace(std::string_view tail, std::size_t at) {
  if (at >= kZip64LocatorBytes && tail.substr(at - kZip64LocatorBytes).starts_with("PK\6\7"))
    return littleEndianAt(tail, at - kZip64LocatorBytes + 8) + kZip64RecordBytes + kZip64LocatorBytes;
  return littleEndianAt(tail, at + 12) + littleEndianAt(tail, at + 16);  // The list's size and its start.
}

}  // namespace

std::optional<std::uint64_t> endOfZip(std::uint64_t size, const BytesAt& bytesAt) {
  if (bytesAt(0, 4) != "PK\3\4") return std::nullopt;
  const std::uint64_t start = size - std::min(size, kTailSearched);
  const std::string tail = bytesAt(start, size - start);
  for (std::size_t at = tail.rfind("PK\5\6"); at != std::string::npos && at > 0;
       at = tail.rfind("PK\5\6", at - 1)) {
    if (at + kEndRecordBytes > tail.size()) continue;
    if (claimedPlace(tail, at) == static_cast<std::uint32_t>(start + at)) return start + at + kEndRecordBytes;
    if (claimedPlace(tail, at) < start + at) break;
  }
  throw course::Unreadable("The archive is damaged or cut short.");
}

}  // namespace paralox::cli
