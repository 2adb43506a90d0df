// Blackboard's "Assignment File Download". Each upload is a loose file, TITLE_USERNAME_attempt_TIME_FILE, and
// each attempt has a receipt, TITLE_USERNAME_attempt_TIME.txt, that starts "Name: Jo Smith (USERNAME)".
// Blackboard's source is closed, so this follows what vangef/BBGradebookOrganiser reads.
#include <set>

#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/platforms/layout.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kReceiptBytesRead = 1000;

struct BlackboardFile {
  std::string item;
  std::string time;
  std::string name;  ///< Empty for a receipt.
};

/// What follows "Name:", in whatever language. Empty if the receipt can't be read.
std::string nameOnReceipt(const TreeEntry* receipt) {
  try {
    const std::string text = receipt != nullptr ? normalizeSource(receipt->read(kReceiptBytesRead)) : "";
    const std::string line = text.substr(0, text.find('\n'));
    const std::size_t colon = line.find(':');
    return colon == std::string::npos ? "" : std::string(lab::trimmed(line.substr(colon + 1)));
  } catch (const Unreadable&) {
    return "";
  }
}

/// `owner` is TITLE_USERNAME. Both may hold a `_`, so the receipt says best where the username starts.
Student blackboardStudent(const std::string& owner, const std::string& title, const std::string& onReceipt) {
  Student student = {onReceipt, owner.substr(title.size()), "", "blackboard"};
  if (const std::size_t bracket = onReceipt.rfind(" ("); bracket != std::string::npos) {
    const std::string username = onReceipt.substr(bracket + 2, onReceipt.size() - bracket - 3);
    student.name = onReceipt.substr(0, bracket);
    if (owner.ends_with("_" + username)) student.id = username;
  }
  if (student.name.empty()) student.name = student.id;
  return student;
}

}  // namespace

void takeBlackboard(Sorting& sorting) {
  const NamePattern pattern(R"((.+?_.+?)_attempt_(\d{4}(?:-\d\d){5})(?:\.txt|_(.+)))");
  std::map<std::string, std::vector<BlackboardFile>> filesByOwner;
  std::vector<std::string> owners;
  for (const std::string& item : sorting.names()) {
    const std::vector<std::string> parts = pattern.match(item);
    if (parts.empty()) continue;
    filesByOwner[parts[1]].push_back({item, parts[2], parts[3]});
    owners.push_back(parts[1]);
  }

  const std::string title = sharedPrefix(owners, '_');
  for (const auto& [owner, files] : filesByOwner) {
    std::string onReceipt;
    std::set<std::string> times;
    for (const BlackboardFile& file : files) {
      times.insert(file.time);
      if (file.name.empty() && onReceipt.empty()) onReceipt = nameOnReceipt(sorting.file(file.item));
    }
    const Student student = blackboardStudent(owner, title, onReceipt);
    Submission& submission = sorting.submission("blackboard/" + student.id, {student});
    if (times.size() > 1) submission.notes.push_back(lab::counted(times.size(), "attempt") + ".");
    for (const BlackboardFile& file : files) {
      std::string digits = file.time;
      std::erase(digits, '-');
      const std::string folder = times.size() > 1 ? file.time + "/" : "";
      file.name.empty()
          ? sorting.drop(file.item)
          : sorting.give(file.item, submission, folder + file.name, {.attempt = std::stoull(digits)});
    }
  }
}

}  // namespace paralox::course
