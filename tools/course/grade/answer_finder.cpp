#include "paralox/tools/course/grade/answer_finder.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "paralox/core/support/suggestion.hpp"
#include "paralox/core/syntax/source.hpp"
#include "paralox/tools/course/check/checker.hpp"
#include "paralox/tools/course/pack/comments.hpp"
#include "paralox/tools/course/pack/handout.hpp"

namespace paralox::course {
namespace {

constexpr std::size_t kMostRivalsNamed = 3;
/// Each may take a pass through its archive.
constexpr std::size_t kMostMisnamedRead = 20;

bool isInPlace(const std::string& path, const Exercise& exercise) {
  return ("/" + path).ends_with("/" + exercise.folder() + "/" + exercise.answerName());
}

bool hasCloseName(std::string_view path, const Exercise& exercise) {
  const std::string name = lowered(fileNameIn(path));
  return name.starts_with(exercise.id) || name.ends_with(exercise.answerName()) ||
         closestName(name, {exercise.answerName()});
}

int archivesAround(std::string_view path) {
  int count = 0;
  for (std::size_t end = path.find('/'); end != std::string_view::npos; end = path.find('/', end + 1))
    count += isArchiveName(path.substr(0, end)) ? 1 : 0;
  return count;
}

/// One file that could be the answer to an exercise.
struct AnswerCopy {
  AnswerCopy(const TreeEntry& file, const Exercise& exercise) : path(file.path) {
    try {
      const std::string bytes = file.read(kMostAnswerBytes + 1);
      flaw = whyNoText(bytes);
      if (!flaw) text = normalizeSource(bytes);
    } catch (const Unreadable& error) {
      flaw = error.what();
    }
    isStarter = !flaw && text == starterFor(exercise, seedIn(exercise, text).value_or(""));
    isEmpty = !flaw && text.find_first_not_of(" \t\r\n") == std::string::npos;
    attempt = file.order.attempt;
    rank = {isWork(),
            attempt,
            -archivesAround(path),
            isInPlace(path, exercise),
            flaw ? 0 : file.order.file,
            fileNameIn(path) == exercise.answerName()};
  }

  [[nodiscard]] bool isWork() const { return !isStarter && !isEmpty; }

  std::string path;
  std::string text;
  std::optional<std::string> flaw;
  bool isStarter = false;
  bool isEmpty = false;
  std::uint64_t attempt = 0;
  /// The highest is graded. An archive ranks below the files around it, as it was made from them earlier.
  std::tuple<bool, std::uint64_t, int, bool, std::uint64_t, bool> rank;
};

/// Says what became of a copy that is not graded. Throws `Unreadable` if it has as good a claim.
void accountFor(const AnswerCopy& other, const AnswerCopy& best, FoundAnswer& found) {
  if ((!other.flaw && other.text == best.text) || !best.isWork()) return;
  if (other.rank == best.rank) {
    if (other.flaw) throw Unreadable(fmt::format("Can't read '{}': {}", other.path, *other.flaw));
    throw Unreadable(fmt::format("'{}' and '{}' differ. Hand in only one.", best.path, other.path));
  }
  if (other.attempt < best.attempt) {
    found.superseded.push_back(other.path);
  } else if (found.problems.size() < kMostRivalsNamed) {
    found.problems.push_back(fmt::format("'{}' is graded, and not '{}', which {}.", best.path, other.path,
                                         other.isStarter ? "is still the starter"
                                         : other.isEmpty ? "is empty"
                                                         : "differs"));
  }
}

}  // namespace

PackNames::PackNames(const Pack& pack) {
  for (const Exercise& exercise : pack.exercises) {
    exercises_[exercise.answerName()] = &exercise;
    for (const auto& handout : handoutsOf(exercise)) handouts_.insert(exercise.id + "/" + handout.first);
    handouts_.insert(exercise.openModelFiles.begin(), exercise.openModelFiles.end());
  }
}

const Exercise* PackNames::answeredBy(std::string_view path) const {
  for (std::string name(fileNameIn(path)); !name.empty(); name = withoutCopyNumber(name)) {
    if (const auto found = exercises_.find(name); found != exercises_.end()) return found->second;
  }
  return nullptr;
}

bool PackNames::isHandout(std::string_view path) const {
  for (; path.find('/') != std::string_view::npos; path.remove_prefix(path.find('/') + 1)) {
    if (handouts_.contains(path)) return true;
  }
  return handouts_.contains(path);  // A model at the top of the pack.
}

AnswerFinder::AnswerFinder(const PackNames& names, const FileTree& files) {
  for (const TreeEntry& file : files) {
    if (file.isFolder()) continue;
    const Exercise* exercise = names.answeredBy(file.path);
    if (names.isHandout(file.path) && (exercise == nullptr || !isInPlace(file.path, *exercise))) continue;
    exercise != nullptr ? copies_[exercise].push_back(&file) : strangers_.push_back(&file);
  }
}

FoundAnswer AnswerFinder::answerTo(const Exercise& exercise) const {
  const auto files = copies_.find(&exercise);
  if (files == copies_.end()) throw Unreadable(exercise.answerName() + " is missing." + misnamed(exercise));

  // Twice through, so that only two copies are in memory however many there are.
  const TreeEntry* bestFile = files->second.front();
  AnswerCopy best(*bestFile, exercise);
  for (std::size_t index = 1; index < files->second.size(); ++index) {
    if (AnswerCopy copy(*files->second[index], exercise); copy.rank > best.rank) {
      best = std::move(copy);
      bestFile = files->second[index];
    }
  }
  if (best.flaw) throw Unreadable(fmt::format("Can't read '{}': {}", best.path, *best.flaw));
  FoundAnswer found{best.path, best.text};
  for (const TreeEntry* file : files->second) {
    if (file != bestFile) accountFor(AnswerCopy(*file, exercise), best, found);
  }
  return found;
}

std::vector<std::string> AnswerFinder::misnamedRivals(const Exercise& exercise,
                                                      const FoundAnswer& graded) const {
  std::vector<std::string> rivals;
  std::size_t read = 0;
  for (const TreeEntry* file : strangers_) {
    if (!hasCloseName(file->path, exercise)) continue;
    if (++read > kMostMisnamedRead || rivals.size() == kMostRivalsNamed) break;
    const AnswerCopy copy(*file, exercise);
    // What is not text is a picture or the like, unless its name says otherwise.
    if (copy.flaw ? lowered(fileNameIn(copy.path)).find(".lox") != std::string::npos
                  : copy.isWork() && copy.text != graded.text)
      rivals.push_back(copy.path);
  }
  return rivals;
}

std::vector<std::string> AnswerFinder::strangers() const {
  std::vector<std::string> paths;
  paths.reserve(strangers_.size());
  for (const TreeEntry* file : strangers_) paths.push_back(file->path);
  return paths;
}

std::string AnswerFinder::misnamed(const Exercise& exercise) const {
  for (const TreeEntry* file : strangers_) {
    if (hasCloseName(file->path, exercise)) return " Is '" + file->path + "' meant to be it?";
  }
  return "";
}

}  // namespace paralox::course
