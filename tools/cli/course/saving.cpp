#include "paralox/tools/cli/course/saving.hpp"

#include "paralox/tools/cli/course/archives/zip_writer.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"

namespace paralox::cli {

void saveNewTree(const std::filesystem::path& path, const course::Files& files) {
  std::error_code ignored;
  // What an earlier run left there could be a solution, or someone's work.
  if (!std::filesystem::is_directory(path, ignored) || !std::filesystem::is_empty(path, ignored))
    refuseIfTaken(path);
  if (isZipName(path)) return saveFile(path, zipOf(files));
  Transaction transaction;
  for (const auto& [name, bytes] : files) transaction.write(path / name, bytes);
  transaction.commit();
}

void refuseIfTaken(const std::filesystem::path& path) {
  if (path.empty()) refuse("The name to write to is empty.");
  if (!isTaken(path)) return;
  throw CommandError(kUnwritable,
                     "'" + path.string() + "' exists already. Remove it, or choose another name.");
}

}  // namespace paralox::cli
