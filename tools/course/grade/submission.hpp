#pragma once

#include <string>
#include <vector>

#include "paralox/tools/course/grade/file_tree.hpp"

namespace paralox::course {

/// Who a row of the gradebook is for. With no platform, there is only a name.
struct Student {
  std::string name;
  std::string id = {};
  std::string email = {};
  std::string platform = {};  ///< Whose ID it is: `canvas`, `moodle`, `blackboard`, `gradescope` or `github`.

  /// The name, and after it the ID, which tells two students of one name apart.
  [[nodiscard]] std::string label() const { return id.empty() || id == name ? name : name + " (" + id + ")"; }
};

/// What one student or group handed in.
struct Submission {
  std::vector<Student> students;  ///< At least one.
  FileTree files = {};
  bool isAnonymous = false;  ///< The students' names are not known, so no seed can be compared with them.
  std::vector<std::string> aliases = {};  ///< Other names that will do as a seed.
  std::vector<std::string> problems = {};
  std::vector<std::string> notes = {};

  [[nodiscard]] bool isFromPlatform() const { return !students.front().platform.empty(); }
};

}  // namespace paralox::course
