#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "paralox/tools/course/feedback/feedback_json.hpp"
#include "paralox/tools/course/pack/pack.hpp"

namespace paralox::course {

inline lab::EnumSchema<ExerciseKind> schemaOf(const ExerciseKind* /*tag*/) {
  lab::EnumSchema<ExerciseKind> kinds;
  for (const std::string& name : kindNames())
    kinds.emplace_back(static_cast<ExerciseKind>(kinds.size()), name);
  return kinds;
}

}  // namespace paralox::course

// The exercises. The engine keeps no pack between requests, so each request brings the pack's files.
namespace paralox::api::page {

/// All that a folder or an archive holds.
struct Listing {
  std::vector<std::string> paths;
  bool isArchive = false;
};
PARALOX_SCHEMA(Listing, paths, isArchive)

enum class Edition : std::uint8_t { Students, Full };
inline lab::EnumSchema<Edition> schemaOf(const Edition* /*tag*/) {
  return {{Edition::Students, "students"}, {Edition::Full, "full"}};
}

struct EditionRequest {
  course::Files files;
  Edition edition = Edition::Students;
};
PARALOX_SCHEMA(EditionRequest, files, edition)

struct CourseRequest {
  course::Files files;
  std::string seed;  ///< What picks this student's mysteries.
};
PARALOX_SCHEMA(CourseRequest, files, seed)

struct CheckRequest {
  course::Files files;
  std::string id;
  std::string answer;
};
PARALOX_SCHEMA(CheckRequest, files, id, answer)

struct Handout {
  std::string path;
  std::string text;
};
PARALOX_SCHEMA(Handout, path, text)

/// All that a student may see of an exercise.
struct Exercise {
  std::string id;
  std::string unit;
  std::string title;
  course::ExerciseKind kind = course::ExerciseKind::Write;
  std::string lesson;  ///< Markdown.
  std::vector<std::string> hints;
  /// To open in the playground, with `model` in its model editor. Mysteries have their labels.
  std::vector<std::string> variants;
  std::string model;
  std::vector<Handout> handouts;
  std::string starter;
  std::optional<std::string> solution;
};
PARALOX_SCHEMA(Exercise, id, unit, title, kind, lesson, hints, variants, model, handouts, starter, solution)

struct Unit {
  std::string id;
  std::string title;
};
PARALOX_SCHEMA(Unit, id, title)

struct Outline {
  std::string title;
  bool isStudentsCopy = false;
  std::vector<Unit> units;
  std::vector<Exercise> exercises;
};
PARALOX_SCHEMA(Outline, title, isStudentsCopy, units, exercises)

}  // namespace paralox::api::page
