#include "zip.hpp"

#include <minizip/unzip.h>
#include <minizip/zip.h>
#include <sys/stat.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>

#include "paralox/tools/course/pack/comments.hpp"
#include "saving.hpp"

namespace paralox::cli {
namespace {

// From sections 4.4.2 and 4.4.4 of the zip format's APPNOTE.
constexpr uLong kMadeOnUnix = 3U << 8U | 20U;
constexpr uLong kNameIsUtf8 = 1U << 11U;
constexpr int kDeflateMemoryLevel = 8;

[[noreturn]] void reportDamage() { throw course::Unreadable("The zip archive is damaged or encrypted."); }

std::string readEntry(unzFile archive, const unz64_file_pos& place, std::size_t most) {
  if (unzGoToFilePos64(archive, &place) != UNZ_OK || unzOpenCurrentFile(archive) != UNZ_OK) reportDamage();
  std::string bytes;
  std::array<char, 16384> block;
  int count = 1;
  while (count > 0 && bytes.size() < most) {
    count = unzReadCurrentFile(archive, block.data(), std::min(block.size(), most - bytes.size()));
    bytes.append(block.data(), std::max(count, 0));
  }
  // Closing compares the checksum.
  if (unzCloseCurrentFile(archive) != UNZ_OK || count < 0) reportDamage();
  return bytes;
}

bool addEntry(zipFile archive, const std::string& name, const std::string& bytes, bool isExecutable) {
  zip_fileinfo info = {};
  info.tmz_date.tm_year = 1980;
  info.tmz_date.tm_mday = 1;
  info.external_fa = uLong{S_IFREG | (isExecutable ? 0755U : 0644U)} << 16U;
  return zipOpenNewFileInZip4(archive, name.c_str(), &info, nullptr, 0, nullptr, 0, nullptr, Z_DEFLATED,
                              Z_DEFAULT_COMPRESSION, 0, -MAX_WBITS, kDeflateMemoryLevel, Z_DEFAULT_STRATEGY,
                              nullptr, 0, kMadeOnUnix, kNameIsUtf8) == ZIP_OK &&
         zipWriteInFileInZip(archive, bytes.data(), bytes.size()) == ZIP_OK &&
         zipCloseFileInZip(archive) == ZIP_OK;
}

}  // namespace

bool isZipName(const std::filesystem::path& path) {
  return course::lowered(path.extension().string()) == ".zip";
}

course::FileTree openZip(const std::filesystem::path& path, std::size_t mostFiles) {
  unzFile opened = unzOpen64(path.c_str());
  if (opened == nullptr) throw course::Unreadable("It does not open as a zip archive.");
  const std::shared_ptr<void> archive(opened, unzClose);

  course::FileTree tree;
  std::map<std::string, unz64_file_pos> places;
  for (int status = unzGoToFirstFile(opened);
       status != UNZ_END_OF_LIST_OF_FILE && tree.paths.size() < mostFiles; status = unzGoToNextFile(opened)) {
    std::array<char, 1024> buffer = {};
    unz64_file_pos place = {};
    if (status != UNZ_OK || unzGetFilePos64(opened, &place) != UNZ_OK ||
        unzGetCurrentFileInfo64(opened, nullptr, buffer.data(), buffer.size() - 1, nullptr, 0, nullptr, 0) !=
            UNZ_OK) {
      reportDamage();
    }
    std::string name = buffer.data();
    std::ranges::replace(name, '\\', '/');  // As some Windows tools write them.
    if (!name.ends_with('/') && places.insert_or_assign(name, place).second) tree.paths.push_back(name);
  }
  tree.read = [archive, places = std::move(places)](const std::string& name, std::size_t most) {
    return readEntry(archive.get(), places.at(name), most);
  };
  return tree;
}

void saveZip(const std::filesystem::path& path, const course::Files& files,
             const std::vector<std::string>& executables) {
  saveThrough(path, [&](const std::filesystem::path& draft) {
    zipFile archive = zipOpen64(draft.c_str(), APPEND_STATUS_CREATE);
    if (archive == nullptr) return false;
    const bool added = std::ranges::all_of(files, [&](const auto& file) {
      return addEntry(archive, file.first, file.second, std::ranges::count(executables, file.first) > 0);
    });
    return zipClose(archive, nullptr) == ZIP_OK && added;
  });
}

}  // namespace paralox::cli
