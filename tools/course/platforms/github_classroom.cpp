// `gh classroom clone student-repos`, after cmd/gh-classroom/clone/student-repos in github/gh-classroom. It
// makes a folder ASSIGNMENT-submissions, with a clone ASSIGNMENT-LOGIN for each student or team.
#include <range/v3/algorithm/none_of.hpp>

#include "paralox/tools/course/platforms/layout.hpp"

namespace paralox::course {

void takeGitHubClassroom(Sorting& sorting, const std::string& folder) {
  constexpr std::string_view kEnding = "submissions";
  std::vector<std::string> names = sorting.names();
  std::erase_if(names, [&](const std::string& name) { return !sorting.isContainer(name); });

  std::string prefix =
      folder.ends_with("-" + std::string(kEnding)) ? folder.substr(0, folder.size() - kEnding.size()) : "";
  // The clones' names may have more in front, such as the classroom's own.
  const auto startsWithPrefix = [&](const std::string& name) { return name.starts_with(prefix); };
  if (ranges::none_of(names, startsWithPrefix)) {
    for (const std::string& name : names) {
      const std::size_t at = name.find("-" + prefix);
      if (at == std::string::npos) continue;
      prefix = name.substr(0, at + 1 + prefix.size());
      break;
    }
  }
  const auto fits = [&](const std::string& name) {
    return !prefix.empty() && name.starts_with(prefix) && withoutArchiveEnding(name).size() > prefix.size();
  };
  if (ranges::none_of(names, fits)) {
    // If the folder has been renamed, the assignment is what the clones' names have in common.
    std::vector<std::string> clones = names;
    std::erase_if(clones, [&](const std::string& name) { return !sorting.holds(name, ".git/"); });
    prefix = clones.size() > 1 ? sharedPrefix(clones, '-') : "";
  }
  for (const std::string& name : names) {
    if (!fits(name)) continue;
    const std::string login = withoutArchiveEnding(name).substr(prefix.size());
    Submission& submission = sorting.submission("github/" + login, {{login, login, "", "github"}});
    submission.aliases = {prefix + login};
    sorting.give(name, submission);
  }
}

}  // namespace paralox::course
