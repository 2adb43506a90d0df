#include "paralox/tools/course/grade/seeds.hpp"

#include <range/v3/algorithm/any_of.hpp>

#include "paralox/tools/course/pack/comments.hpp"

namespace paralox::course {
namespace {

using Words = std::vector<std::string>;

/// A name that repeats its words could have too many orders to try.
constexpr int kMostSteps = 10'000;

Words wordsOf(std::string_view name) {
  Words words(1);
  for (const char byte : folded(name.substr(0, name.find('@')))) {
    if (static_cast<unsigned char>(byte) >= 0x80 || (byte >= 'a' && byte <= 'z') ||
        (byte >= '0' && byte <= '9')) {
      words.back() += byte;
    } else if (!words.back().empty()) {
      words.emplace_back();
    }
  }
  if (words.back().empty()) words.pop_back();
  return words;
}

/// Whether the words that are not yet used, in some order, give exactly these letters.
bool spell(const Words& words, std::vector<bool>& isUsed, std::size_t left, std::string_view letters,
           int& steps) {
  if (left == 0) return letters.empty();
  for (std::size_t index = 0; index < words.size() && ++steps < kMostSteps; ++index) {
    if (isUsed[index] || !letters.starts_with(words[index])) continue;
    isUsed[index] = true;
    if (spell(words, isUsed, left - 1, letters.substr(words[index].size()), steps)) return true;
    isUsed[index] = false;
  }
  return false;
}

/// As "Martin King Jr." does into "kingmartinjr".
bool reordersInto(const Words& one, const Words& other) {
  std::string letters;
  for (const std::string& word : other) letters += word;
  std::vector<bool> isUsed(one.size());
  int steps = 0;
  return !one.empty() && spell(one, isUsed, one.size(), letters, steps);
}

bool isSameName(std::string_view one, std::string_view other) {
  if (lowered(one) == lowered(other)) return true;
  // An address stands for the login in front of its @, unless there is an address to compare it with.
  if (one.find('@') != std::string_view::npos && other.find('@') != std::string_view::npos) return false;
  const Words first = wordsOf(one);
  const Words second = wordsOf(other);
  return reordersInto(first, second) || reordersInto(second, first);
}

}  // namespace

bool isNameOf(std::string_view name, const Submission& submission) {
  const auto fits = [&](const std::string& known) { return isSameName(name, known); };
  return ranges::any_of(submission.aliases, fits) ||
         ranges::any_of(submission.students, [&](const Student& student) {
           return fits(student.name) || fits(student.id) || fits(student.email);
         });
}

}  // namespace paralox::course
