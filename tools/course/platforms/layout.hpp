#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "paralox/tools/course/grade/answer_finder.hpp"
#include "paralox/tools/course/platforms/class_export.hpp"

// Every platform says whose a file is in the name at the top of its path. So a layout is a function that
// looks at those names, and takes the ones that it knows. No layout needs to be chosen, and a folder that
// the instructor adds to an export by hand is graded with the rest.
namespace paralox::course {

/// An export while it is being sorted.
class Sorting {
 public:
  explicit Sorting(FileTree files);

  /// Those at the top that nobody has taken yet, in order.
  [[nodiscard]] std::vector<std::string> names() const;
  /// The file of that name, or null if it is a folder or is not there.
  [[nodiscard]] const TreeEntry* file(const std::string& name) const;
  /// Whether a folder of that name holds this path.
  [[nodiscard]] bool holds(const std::string& name, const std::string& path) const;
  /// Whether it is a folder or an archive, and not a loose file.
  [[nodiscard]] bool isContainer(const std::string& name) const;

  /// The one with this key, which is made for these students if it is new.
  Submission& submission(const std::string& key, std::vector<Student> students);
  /// Moves a file or folder into a submission, under a new name. With none, a file keeps its name, and
  /// what a folder holds moves without it.
  void give(const std::string& name, Submission& submission, const std::string& newName = "",
            UploadOrder order = {});
  /// For a file of the platform's own, once it has been read.
  void drop(const std::string& name) { items_.erase(name); }

  std::map<std::string, Submission> submissions;

 private:
  std::map<std::string, FileTree> items_;
};

/// A regular expression, for names.
class NamePattern {
 public:
  explicit NamePattern(const char* expression);

  /// The groups, from 1, if the whole of the name matches. Otherwise none.
  [[nodiscard]] std::vector<std::string> match(const std::string& name) const { return match_(name); }

 private:
  std::function<std::vector<std::string>(const std::string&)> match_;
};

/// The longest start that all the names share and that ends in `separator`.
std::string sharedPrefix(const std::vector<std::string>& names, char separator);

/// Adds a sentence, unless it is there.
void addOnce(std::vector<std::string>& sentences, const std::string& sentence);

/// Sorts by the names at the top, and looks no deeper. `name` is that of the folder or archive.
ClassExport sortTopLevel(FileTree files, const std::string& name, const PackNames& names,
                         const Unpacker& unpack);

void takeBlackboard(Sorting& sorting);
void takeCanvas(Sorting& sorting, const PackNames& names, const Unpacker& unpack);
/// `folder` is the name of the export itself.
void takeGitHubClassroom(Sorting& sorting, const std::string& folder);
/// Throws `Unreadable`.
void takeGradescope(Sorting& sorting);
void takeMoodle(Sorting& sorting);

}  // namespace paralox::course
