#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/tools/course/grade/file_tree.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

/// The names that a pack gives to files. The pack must outlive it.
class PackNames {
 public:
  explicit PackNames(const Pack& pack);

  /// The exercise that a file of this name answers, or null. Platforms and browsers add a number to a name
  /// that they have seen before, so `adder-1.lox` and `adder (1)-2.lox` count as `adder.lox`.
  [[nodiscard]] const Exercise* answeredBy(std::string_view path) const;
  /// Whether it is a lesson, program or test, in its exercise's folder.
  [[nodiscard]] bool isHandout(std::string_view path) const;

 private:
  std::map<std::string, const Exercise*, std::less<>> exercises_;
  std::set<std::string, std::less<>> handouts_;
};

struct FoundAnswer {
  std::string path;
  std::string text;
  std::vector<std::string> problems = {};    ///< One for each other copy that differs.
  std::vector<std::string> superseded = {};  ///< Copies that differ, and are from an earlier attempt.
};

/// Finds a student's answers by their names, wherever they lie: an upload form may add folders or drop them.
/// Both arguments must outlive it.
class AnswerFinder {
 public:
  AnswerFinder(const PackNames& names, const FileTree& files);

  /// Throws `Unreadable`.
  [[nodiscard]] FoundAnswer answerTo(const Exercise& exercise) const;
  /// A few files whose names are close to the answer's, and which hold other work than `graded` does.
  [[nodiscard]] std::vector<std::string> misnamedRivals(const Exercise& exercise,
                                                        const FoundAnswer& graded) const;
  /// The files that are neither answers nor handouts.
  [[nodiscard]] std::vector<std::string> strangers() const;

 private:
  [[nodiscard]] std::string misnamed(const Exercise& exercise) const;

  std::map<const Exercise*, std::vector<const TreeEntry*>> copies_;
  std::vector<const TreeEntry*> strangers_;
};

}  // namespace paralox::course
