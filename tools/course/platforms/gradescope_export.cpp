// Gradescope's "Export Submissions". Each submission is a folder submission_NUMBER, and
// submission_metadata.yml lists its `:submitters`, each with a `:name`, a `:sid` and an `:email`.
#include <yaml-cpp/yaml.h>

#include <algorithm>
#include <range/v3/algorithm/binary_search.hpp>
#include <range/v3/algorithm/sort.hpp>

#include "paralox/tools/course/platforms/layout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr const char* kMetadataName = "submission_metadata.yml";
constexpr std::size_t kMostMetadataBytes = std::size_t{1} << 30U;

std::string submitterField(const YAML::Node& submitter, const char* key) {
  const YAML::Node node = submitter[key];
  if (!node || !node.IsScalar()) return "";
  // Ruby writes text of whose encoding it is unsure in Base64.
  if (!node.Tag().ends_with("binary")) return node.Scalar();
  const std::vector<unsigned char> bytes = YAML::DecodeBase64(node.Scalar());
  return {bytes.begin(), bytes.end()};
}

std::vector<Student> submittersOf(const YAML::Node& entry) {
  std::vector<Student> students;
  for (const YAML::Node& submitter : entry[":submitters"]) {
    Student student = {submitterField(submitter, ":name"), submitterField(submitter, ":sid"),
                       submitterField(submitter, ":email"), "gradescope"};
    if (student.id.empty()) student.id = student.email;
    if (student.name.empty()) student.name = student.id;
    if (!student.name.empty()) students.push_back(std::move(student));
  }
  ranges::sort(students, {}, &Student::label);
  return students;
}

/// Nearly all of the file is the feedback on every attempt, 100 MB for a large class, and the parser would
/// need 16 times that in memory. So those two members are cut out first, by their indentation.
std::string withoutResults(std::string_view yaml) {
  std::string kept;
  bool isCut = false;
  while (!yaml.empty()) {
    const std::string_view line = yaml.substr(0, std::min(yaml.find('\n'), yaml.size() - 1) + 1);
    yaml.remove_prefix(line.size());
    // Ruby puts the quote that ends a text of several lines at the very left.
    if (line.starts_with("  :") || line.substr(0, 1).find_first_of(" '\r\n") != 0)
      isCut = line.starts_with("  :results:") || line.starts_with("  :history:");
    if (!isCut) kept += line;
  }
  return kept;
}

/// By folder.
std::map<std::string, std::vector<Student>> readSubmitters(const TreeEntry& metadata) {
  const std::string failure = std::string("Its ") + kMetadataName + " can't be read: ";
  try {
    const std::string text = metadata.read(kMostMetadataBytes + 1);
    if (text.size() > kMostMetadataBytes)
      throw Unreadable("It is over the limit of " + lab::sizeText(kMostMetadataBytes) + ".");
    std::map<std::string, std::vector<Student>> submitters;
    // Gradescope sometimes ends a document between two submissions.
    for (const YAML::Node& document : YAML::LoadAll(withoutResults(text))) {
      for (const auto& entry : document)
        submitters[entry.first.as<std::string>()] = submittersOf(entry.second);
    }
    return submitters;
  } catch (const Unreadable& error) {
    throw Unreadable(failure + error.what());
  } catch (const YAML::Exception& error) {
    throw Unreadable(failure + error.what() + ".");
  }
}

}  // namespace

void takeGradescope(Sorting& sorting) {
  const TreeEntry* metadata = sorting.file(kMetadataName);
  if (metadata == nullptr) return;
  const std::map<std::string, std::vector<Student>> submitters = readSubmitters(*metadata);
  sorting.drop(kMetadataName);

  const NamePattern numbered(R"(\D*(\d{1,18})\D*)");
  const std::vector<std::string> names = sorting.names();
  for (const auto& [folder, students] : submitters) {
    if (students.empty()) continue;
    std::string key = "gradescope";
    std::vector<std::string> members;
    for (const Student& student : students) {
      key += "/" + student.label() + student.email;
      members.push_back(student.name);
    }
    Submission& submission = sorting.submission(key, students);
    if (students.size() > 1) addOnce(submission.notes, "Handed in by " + lab::listed(members) + " together.");
    if (ranges::binary_search(names, folder)) {
      const std::vector<std::string> number = numbered.match(folder);
      sorting.give(folder, submission, "", {.attempt = number.empty() ? 0 : std::stoull(number[1])});
    } else {
      submission.problems.push_back("The export lists '" + folder + "', but does not hold it.");
    }
  }
  for (const std::string& name : sorting.names()) {
    if (!name.starts_with("submission_") || !sorting.isContainer(name)) continue;
    Submission& submission = sorting.submission(name, {{name}});
    submission.isAnonymous = true;
    submission.problems.push_back(std::string(kMetadataName) + " does not say whose this is.");
    sorting.give(name, submission);
  }
}

}  // namespace paralox::course
