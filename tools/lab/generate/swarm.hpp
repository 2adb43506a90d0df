#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <optional>
#include <random>
#include <string>
#include <vector>

// The generator's random choices. A seed must give the same program on every system, because the course
// marks answers on generated programs.
namespace paralox::lab::synthesis {

/// The C++ standard fixes the numbers that `mt19937_64` gives, but each library turns them into a range in
/// its own way. So this takes remainders, and uses no `std::uniform_int_distribution`.
class Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t limit) { return static_cast<std::size_t>(engine_() % limit); }
  std::size_t between(std::size_t least, std::size_t most) { return least + below(most - least + 1); }
  bool oneIn(std::size_t count) { return below(count) == 0; }

  template <class Items>
  auto oneOf(const Items& items) {
    return items[below(items.size())];
  }

 private:
  std::mt19937_64 engine_;
};

/// What a program may use. `Swarm` switches on runs of neighbours.
enum class Feature {
  Plain,  ///< The simplest choice at any point. It is always on.
  Calls,
  Functions,
  Joining,
  Parameters,
  // Variables and closures.
  Variables,
  Assignment,
  Closures,
  Reassignment,
  Makers,
  Blocks,
  Loops,
  Redeclaration,
  Recursion,
  // Objects.
  Classes,
  Inheritance,
  Instances,
  Sends,
  Literals,
  Fields,
  SeveralParents,
  Initializers,
  StoredFunctions,
  MethodReads,
  This,
  Super,
  Annotations,
  // Rarities: often an error under some variant, which hides what else a program might show.
  ObjectsAsClasses,
  LocalRedeclaration,
  PassedReceivers,
  FreeMethods,
  GenericCalls,
  SetParents,
  Reflection,
  Words,
  Mistakes,
  // The rest are outside the basic repertoire. Members:
  SelfSends,
  ClassVariables,
  Statics,
  Accessors,
  Privacy,
  Virtuals,
  Constructors,
  DeclaredTypes,
  Operators,
  MethodOverloads,
  Lattices,      ///< Three roots, two classes that join them, and one that joins those.
  Reopening,     ///< A class is declared twice in one scope.
  OddSends,      ///< `(o.m)()`, `o.m == o.m`, a call of a field, and an argument that replaces the method.
  Disorder,      ///< A statement stands above what it uses.
  OwnModifiers,  ///< Those that a model declares.
  // Everyday syntax.
  ItemLoops,
  Nonlocals,
  Shorthands,  ///< `+=` and `?:`.
  ListBuiltIns,
  Miscounts,  ///< Calls with an argument too few or too many.
};

/// Features that seldom show anything unless they come together.
// clang-format off
enum class Subject {
  Variables, Classes, Prototypes, Overloads, Receivers, Everything,
  Members, Statics, Accessors, Privacy, DeclaredTypes, Constructors, Operators, MethodOverloads, Scopes, Lattices, Oddities,
};
// clang-format on

/// What a program may be made of.
struct Repertoire {
  /// No modifiers, operators, declared types or everyday syntax. The course marks models on such programs, so
  /// what a seed gives here must never change.
  bool isBasic = false;
  std::optional<Subject> subject = {};      ///< If there is none, one is drawn.
  std::vector<std::string> modifiers = {};  ///< Beyond those that every variant accepts.
};

/// The features of one program, and how much it likes each. A program that has few features uses them often
/// and together, which is what shows a difference (swarm testing).
class Swarm {
 public:
  struct Option {
    Feature feature;
    bool possible = true;
  };

  Swarm(Random& random, const Repertoire& repertoire);

  [[nodiscard]] Subject subject() const { return subject_; }
  [[nodiscard]] bool has(Feature feature) const { return weightOf(feature) > 0; }
  /// True for some of the times that a program with this feature asks.
  bool wants(Feature feature) { return choose({{feature}}) == feature; }
  /// One of the options that are on and possible, or else `Plain`.
  Feature choose(std::initializer_list<Option> options);

 private:
  static constexpr std::size_t kFeatures = static_cast<std::size_t>(Feature::Miscounts) + 1;

  [[nodiscard]] std::size_t weightOf(Feature feature) const {
    return weights_[static_cast<std::size_t>(feature)];
  }
  void enableSubject();
  void enable(Feature first, Feature last, std::size_t percent);
  void require(std::initializer_list<Feature> features);

  Random& random_;
  Subject subject_ = Subject::Everything;
  std::array<std::size_t, kFeatures> weights_ = {};
};

}  // namespace paralox::lab::synthesis
