#include "paralox/tools/course/platforms/layout.hpp"

#include <range/v3/algorithm/count.hpp>
#include <range/v3/algorithm/mismatch.hpp>
#include <regex>

#include "paralox/tools/course/pack/unicode.hpp"

namespace paralox::course {

Sorting::Sorting(FileTree files) {
  for (TreeEntry& entry : files) {
    entry.path = composed(entry.path);
    const std::string name = entry.path.substr(0, entry.path.find('/'));
    if (!name.empty() && !isClutter(name)) items_[name].push_back(std::move(entry));
  }
}

std::vector<std::string> Sorting::names() const {
  std::vector<std::string> names;
  names.reserve(items_.size());
  for (const auto& item : items_) names.push_back(item.first);
  return names;
}

const TreeEntry* Sorting::file(const std::string& name) const {
  const auto item = items_.find(name);
  return item != items_.end() && item->second.front().path == name ? &item->second.front() : nullptr;
}

bool Sorting::holds(const std::string& name, const std::string& path) const {
  return ranges::count(items_.at(name), name + "/" + path, &TreeEntry::path) > 0;
}

bool Sorting::isContainer(const std::string& name) const {
  return file(name) == nullptr || isArchiveName(name);
}

Submission& Sorting::submission(const std::string& key, std::vector<Student> students) {
  return submissions.try_emplace(key, Submission{std::move(students)}).first->second;
}

void Sorting::give(const std::string& name, Submission& submission, const std::string& newName,
                   UploadOrder order) {
  auto item = items_.extract(name);
  for (TreeEntry& entry : item.mapped()) {
    if (!newName.empty()) {
      entry.path.replace(0, name.size(), newName);
    } else if (entry.path != name) {
      entry.path.erase(0, name.size() + 1);
    }
    entry.order = order;
    submission.files.push_back(std::move(entry));
  }
}

NamePattern::NamePattern(const char* expression)
    : match_([pattern = std::regex(expression)](const std::string& name) {
        // The library's matcher recurses for each character. No file system allows a name this long.
        constexpr std::size_t kLongestName = 1024;
        std::smatch groups;
        if (name.size() > kLongestName || !std::regex_match(name, groups, pattern))
          return std::vector<std::string>();
        return std::vector<std::string>(groups.begin(), groups.end());
      }) {}

std::string sharedPrefix(const std::vector<std::string>& names, char separator) {
  std::string prefix = names.empty() ? "" : names.front();
  for (const std::string& name : names) prefix.erase(ranges::mismatch(prefix, name).in1, prefix.end());
  return prefix.substr(0, prefix.rfind(separator) + 1);
}

void addOnce(std::vector<std::string>& sentences, const std::string& sentence) {
  if (ranges::count(sentences, sentence) == 0) sentences.push_back(sentence);
}

}  // namespace paralox::course
