#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "paralox/tools/course/pack/pack.hpp"

// What a student is given.
namespace paralox::course {

/// Whether it can be written into a file's first line and read back: 1 to 200 printable characters.
bool isSeed(std::string_view seed);

/// The text that a student starts from. The seed is written into it where it picks a mystery.
std::string starterFor(const Exercise& exercise, std::string_view seed);

/// The seed that an answer carries, if the exercise has a mystery for each student.
std::optional<std::string> seedIn(const Exercise& exercise, std::string_view answer);

/// An answer that passes, if the pack has one. For `identify` it names the mystery of that seed.
std::optional<std::string> solutionFor(const Exercise& exercise, std::string_view seed);

/// The files to read, by their paths in the exercise's folder: the lesson, any program, the visible tests.
Files handoutsOf(const Exercise& exercise);

/// The line that starts the prediction for a variant.
std::string headingFor(const Variant& variant);

/// The lesson as a view shows it, in Markdown.
std::string shownLesson(const Exercise& exercise);

}  // namespace paralox::course
