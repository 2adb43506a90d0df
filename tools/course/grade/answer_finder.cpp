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

/// `adder.lox` for `adder-1.lox`, `adder (1).lox` or `adder(1).lox`. Any other name gives nothing.
std::string withoutCopyNumber(std::string_view name) {
  const std::size_t dot = std::min(name.rfind('.'), name.size());
  const bool isBracketed = name.substr(0, dot).ends_with(')');
  const std::string_view stem = name.substr(0, dot - (isBracketed ? 1 : 0));
  const std::size_t mark = stem.find_last_not_of("0123456789");
  if (mark == std::string_view::npos || mark + 1 == stem.size() || stem[mark] != (isBracketed ? '(' : '-'))
    return "";
  std::string_view plain = stem.substr(0, mark);
  if (plain.ends_with(' ')) plain.remove_suffix(1);
  return std::string(plain).append(name.substr(dot));
}

bool isInPlace(const std::string& path, const Exercise& exercise) {
  return ("/" + path).ends_with("/" + exercise.folder() + "/" + exercise.answerName());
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
    upload = file.upload;
    rank = {!isStarter, upload, isInPlace(path, exercise), fileNameIn(path) == exercise.answerName()};
  }

  std::string path;
  std::string text;
  std::optional<std::string> flaw;
  bool isStarter = false;
  std::uint64_t upload = 0;
  /// The highest is graded: work before a starter, then the later upload, the usual place, the usual name.
  std::tuple<bool, std::uint64_t, bool, bool> rank;
};

/// Says what became of a copy that is not graded. Throws `Unreadable` if it has as good a claim.
void accountFor(const AnswerCopy& other, const AnswerCopy& best, FoundAnswer& found) {
  if ((!other.flaw && other.text == best.text) || best.isStarter) return;
  if (other.rank == best.rank) {
    if (other.flaw) throw Unreadable(fmt::format("Can't read '{}': {}", other.path, *other.flaw));
    throw Unreadable(fmt::format("'{}' and '{}' differ. Hand in only one.", best.path, other.path));
  }
  if (other.upload < best.upload) {
    found.superseded.push_back(other.path);
  } else if (found.problems.size() < kMostRivalsNamed) {
    found.problems.push_back(fmt::format("'{}' is graded, and not '{}', which {}.", best.path, other.path,
                                         other.isStarter ? "is still the starter" : "differs"));
  }
}

}  // namespace

PackNames::PackNames(const Pack& pack) {
  for (const Exercise& exercise : pack.exercises) {
    exercises_[exercise.answerName()] = &exercise;
    for (const auto& handout : handoutsOf(exercise)) handouts_.insert(exercise.id + "/" + handout.first);
  }
}

const Exercise* PackNames::answeredBy(std::string_view path) const {
  auto found = exercises_.find(fileNameIn(path));
  if (found == exercises_.end()) found = exercises_.find(withoutCopyNumber(fileNameIn(path)));
  return found == exercises_.end() ? nullptr : found->second;
}

bool PackNames::isHandout(std::string_view path) const {
  for (; path.find('/') != std::string_view::npos; path.remove_prefix(path.find('/') + 1)) {
    if (handouts_.contains(path)) return true;
  }
  return false;
}

AnswerFinder::AnswerFinder(const PackNames& names, const FileTree& files) {
  for (const TreeEntry& file : files) {
    if (file.isFolder()) continue;
    const Exercise* exercise = names.answeredBy(file.path);
    if (names.isHandout(file.path) && (exercise == nullptr || !isInPlace(file.path, *exercise))) continue;
    exercise != nullptr ? copies_[exercise].push_back(&file) : strangers_.push_back(file.path);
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

std::string AnswerFinder::misnamed(const Exercise& exercise) const {
  for (const std::string& path : strangers_) {
    const std::string name = lowered(fileNameIn(path));
    if (name.starts_with(exercise.id) || name.ends_with(exercise.answerName()) ||
        closestName(name, {exercise.answerName()}))
      return " Is '" + path + "' meant to be it?";
  }
  return "";
}

}  // namespace paralox::course
