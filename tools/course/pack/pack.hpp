#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "paralox/objmodel/variant.hpp"
#include "paralox/tools/course/feedback/feedback.hpp"
#include "paralox/tools/course/syntax/namespaces.hpp"
#include "paralox/tools/course/syntax/requirement.hpp"
#include "paralox/tools/lab/run/limits.hpp"

// A course as data. docs/pack-format.md describes the files that it is read from.
namespace paralox::course {

inline constexpr int kPackFormat = 2;
inline constexpr std::string_view kManifestName = "pack.toml";
inline constexpr std::string_view kEquivalentsName = "equivalent.txt";
inline constexpr std::string_view kSealedName = "sealed.json";

/// The text of each file, by its path with `/` between folders.
using Files = std::map<std::string, std::string, std::less<>>;
using Paths = std::set<std::string>;

enum class ExerciseKind { Predict, Classify, Identify, Write, Repair, Model };

/// Its name in a manifest.
std::string_view nameOf(ExerciseKind kind);
std::vector<std::string> kindNames();

/// Small enough that a whole class can loop for ever, and the grading still takes seconds.
inline constexpr lab::Limits kTestLimits = {.run = {.maxSteps = 100'000, .maxMemory = std::size_t{2} << 20U},
                                            .maxOutput = std::size_t{16} << 10U};

struct TestFile {
  std::string path;  ///< Below the exercise's folder.
  std::string name;  ///< For feedback: the path, or "hidden test 2".
  std::string source;
  bool hidden = false;
};

/// A rule that a student must name, with the values that it may have. The rule `model` picks the model.
struct OpenRule {
  std::string name;
  std::vector<std::string> values;
};

struct RecordedRun {
  std::string program;
  Observation expected;
};

/// What a reference in Lox did. In the students' copy it takes the reference's place.
struct Recording {
  std::vector<RecordedRun> tests;
  std::vector<RecordedRun> generated;
};
/// By the id of the exercise.
using Recordings = std::map<std::string, Recording>;

struct Exercise {
  std::string id;
  std::string unit;
  std::string title;
  ExerciseKind kind = ExerciseKind::Write;
  std::uint32_t line = 0;  ///< In the manifest.
  double points = 1;
  lab::Limits limits = kTestLimits;

  std::string lesson;  ///< Markdown.
  std::vector<std::string> hints;
  std::string starter;                  ///< As in the pack. Students start from `starterFor`.
  std::optional<std::string> solution;  ///< The students' copy has none.
  std::string program;                  ///< To be predicted.
  std::vector<TestFile> tests;
  std::vector<Requirement> requirements;
  /// The built-ins, and the globals of tests, that an answer is meant to replace or to use. It is unknown
  /// if the pack has neither the solution nor a list.
  std::optional<Names> sharedNames;
  std::vector<std::string> equivalentMutants;  ///< As verification describes them.

  /// Those to predict or to pass under, or a model's reference. For `classify` they are the mysteries, and
  /// for `identify` the candidates, so a view shows only `shownVariants`.
  std::vector<Variant> variants;
  std::vector<OpenRule> openRules;
  std::optional<Variant> base;  ///< What a model must start from.
  Catalog catalog;              ///< What reads any other spec, such as the base of a student's model.

  /// The files of its models in Lox, with all that those import or stack on. The secret ones are those of the
  /// mysteries of `classify`, or of a reference.
  Paths openModelFiles;
  Paths secretModelFiles;
  /// The open ones of every exercise in the pack. Students are given these, and a student's model may read
  /// them.
  std::shared_ptr<const Files> handedOut = std::make_shared<const Files>();
  std::string referenceFile;           ///< Empty unless the reference is a model in Lox.
  std::optional<Recording> recording;  ///< If there is one, there are no `variants`.

  /// Whether the answer is code that tests run.
  [[nodiscard]] bool hasTests() const { return isProgram() || kind == ExerciseKind::Model; }
  [[nodiscard]] bool isProgram() const { return kind == ExerciseKind::Write || kind == ExerciseKind::Repair; }
  [[nodiscard]] bool hasMysteries() const {
    return kind == ExerciseKind::Classify || kind == ExerciseKind::Identify;
  }
  [[nodiscard]] std::string folder() const { return unit + "/" + id; }
  [[nodiscard]] std::string extension() const { return kind == ExerciseKind::Predict ? ".txt" : ".lox"; }
  /// The one file that a student edits. No two exercises of a pack share a name.
  [[nodiscard]] std::string answerName() const { return id + extension(); }
  /// The specs, or for mysteries the labels `L1`, `L2`, ... or `mystery`.
  [[nodiscard]] std::vector<std::string> shownVariants() const;
};

struct Unit {
  std::string id;
  std::string title;
};

struct Pack {
  int format = kPackFormat;
  std::string title;
  std::string introduction;  ///< Markdown; may be empty.
  bool isStudentsCopy = false;
  /// A submission's seed must be its student's name. Otherwise any seed will do.
  bool seedsAreNames = false;
  std::vector<Unit> units;
  std::vector<Exercise> exercises;  ///< By unit, and within one as the manifest lists them.

  [[nodiscard]] const Exercise* find(std::string_view id) const;
};

struct Mistake {
  std::string file;
  std::uint32_t line = 0;  ///< 0 if it concerns the whole file.
  std::string message;

  /// `file:line: message`, as compilers write it.
  [[nodiscard]] std::string text() const;
};

/// `what()` has a line for each mistake.
class PackError : public std::runtime_error {
 public:
  explicit PackError(std::vector<Mistake> found);

  std::vector<Mistake> mistakes;
};

/// Reads a pack, whose variants are of the standard models or of its own models in Lox. Throws `PackError`.
Pack readPack(const Files& files);

/// The files that a pack is made of, without any others that lie beside them.
Files filesInUse(const Pack& pack, const Files& files);

/// The pack without its solutions, its hidden tests and the comments of its manifest, and with its secret
/// models sealed. It takes a recording of each reference in Lox.
Files studentsCopy(const Pack& pack, const Files& files, const Recordings& recordings = {});

}  // namespace paralox::course
