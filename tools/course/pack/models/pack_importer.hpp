#pragma once

#include <string>
#include <string_view>

#include "paralox/core/host/importer.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// What `path` means in the file `from`, as a path from the top of the pack with no `.` or `..` in it. Throws
/// `ImportError` if it leads out of the pack, or to anything but Lox.
std::string pathInPack(std::string_view from, std::string_view path);

/// The spec, with any file that it names as `pathInPack` gives it.
std::string specInPack(std::string_view from, std::string_view spec);

/// What messages call a secret file. Feedback leaves out a hook's fault, but a program can catch one with
/// `attempt`, and print it.
std::string aliasOf(const std::string& path);

/// For the instructor: the message with each of these paths in place of its alias.
std::string withoutAliases(std::string message, const Paths& paths);

/// Lets a model import, or stack on, the files that it is given and no others. They are all in memory, so a
/// model means the same in a workspace, in a grader and in a browser.
class PackImporter final : public Importer {
 public:
  /// Whose model it is. The files of a secret one go by their aliases. A student's is given only the files
  /// that are handed out.
  enum class Owner { Pack, Secret, Student };

  /// The files must outlive it.
  PackImporter(const Files& files, std::string main, Owner owner)
      : files_(files), main_(std::move(main)), owner_(owner) {}

  [[nodiscard]] std::string main() const override { return main_; }
  [[nodiscard]] File find(const std::string& from, std::string_view path) const override;
  [[nodiscard]] std::string read(const File& file) const override;

  /// The files that have been read so far, which is what a copy of the model must take along.
  [[nodiscard]] const Paths& filesRead() const { return read_; }

 private:
  const Files& files_;
  std::string main_;
  Owner owner_;
  mutable Paths read_;
};

}  // namespace paralox::course
