#include "paralox/tools/lab/generate/swarm.hpp"

namespace paralox::lab::synthesis {
namespace {

constexpr std::array<std::size_t, 3> kWeights = {2, 4, 8};
constexpr std::size_t kPlainWeight = 2;

// Percentages of programs.
constexpr std::size_t kUsually = 85;
constexpr std::size_t kMostly = 65;
constexpr std::size_t kOften = 50;
constexpr std::size_t kSometimes = 30;
constexpr std::size_t kSeldom = 12;

constexpr std::array kBasicSubjects = {Subject::Variables, Subject::Variables,  Subject::Variables,
                                       Subject::Classes,   Subject::Classes,    Subject::Classes,
                                       Subject::Classes,   Subject::Prototypes, Subject::Overloads,
                                       Subject::Receivers, Subject::Everything};
constexpr std::array kFurtherSubjects = {Subject::Members,      Subject::Members,   Subject::Statics,
                                         Subject::Accessors,    Subject::Privacy,   Subject::DeclaredTypes,
                                         Subject::Constructors, Subject::Operators, Subject::MethodOverloads,
                                         Subject::Scopes,       Subject::Scopes,    Subject::Lattices,
                                         Subject::Oddities};

}  // namespace

Swarm::Swarm(Random& random, const Repertoire& repertoire) : random_(random) {
  enable(Feature::Calls, Feature::Functions, kUsually);
  enable(Feature::Joining, Feature::Parameters, kOften);
  enable(Feature::ObjectsAsClasses, Feature::Mistakes, kSeldom);
  subject_ =
      repertoire.isBasic || random.oneIn(2) ? random.oneOf(kBasicSubjects) : random.oneOf(kFurtherSubjects);
  subject_ = repertoire.subject.value_or(subject_);
  if (!repertoire.isBasic) {
    enable(Feature::ItemLoops, Feature::Miscounts, kSeldom);
    if (!repertoire.modifiers.empty()) enable(Feature::OwnModifiers, Feature::OwnModifiers, kOften);
  }
  enableSubject();
}

void Swarm::enableSubject() {
  if (subject_ >= Subject::Members && subject_ <= Subject::MethodOverloads) {
    require({Feature::Classes, Feature::Inheritance, Feature::Instances, Feature::Sends});
    enable(Feature::Fields, Feature::SeveralParents, kSometimes);
    enable(Feature::This, Feature::Super, kSometimes);
    enable(Feature::SelfSends, Feature::ClassVariables, kOften);
    enable(Feature::Statics, Feature::DeclaredTypes, kSeldom);
  }
  switch (subject_) {
    case Subject::Members: enable(Feature::SelfSends, Feature::Operators, kSometimes); break;
    case Subject::Statics:
      require({Feature::Statics, Feature::Fields});
      enable(Feature::This, Feature::This, kOften);
      break;
    case Subject::Accessors: require({Feature::Accessors, Feature::Fields}); break;
    case Subject::Privacy:
      require({Feature::Privacy, Feature::SelfSends});
      enable(Feature::Statics, Feature::Statics, kOften);
      break;
    case Subject::DeclaredTypes:
      require({Feature::DeclaredTypes});
      enable(Feature::Virtuals, Feature::Virtuals, kMostly);
      break;
    case Subject::Constructors:
      require({Feature::Constructors});
      enable(Feature::Virtuals, Feature::Virtuals, kOften);
      break;
    case Subject::Operators: require({Feature::Operators}); break;
    case Subject::MethodOverloads:
      require({Feature::MethodOverloads, Feature::Parameters, Feature::Annotations});
      enable(Feature::DeclaredTypes, Feature::DeclaredTypes, kOften);
      enable(Feature::Super, Feature::Super, kOften);
      break;
    case Subject::Lattices: require({Feature::Classes, Feature::Inheritance, Feature::Lattices}); break;
    case Subject::Oddities:
      require({Feature::Classes, Feature::Instances, Feature::This});
      enable(Feature::ClassVariables, Feature::ClassVariables, kOften);
      enable(Feature::Reopening, Feature::OddSends, kMostly);
      enable(Feature::Inheritance, Feature::Inheritance, kOften);
      break;
    case Subject::Scopes:
      enable(Feature::Disorder, Feature::Disorder, kOften);
      enable(Feature::Loops, Feature::Loops, kOften);
      enable(Feature::Variables, Feature::Blocks, kUsually);
      enable(Feature::ItemLoops, Feature::Shorthands, kMostly);
      break;
    case Subject::Variables: enable(Feature::Variables, Feature::Recursion, kMostly); break;
    case Subject::Everything: enable(Feature::Variables, Feature::Recursion, kMostly); [[fallthrough]];
    case Subject::Classes:
      enable(Feature::Classes, Feature::Sends, kUsually);
      enable(Feature::Literals, Feature::Annotations, kOften);
      break;
    case Subject::Prototypes:
      require({Feature::ObjectsAsClasses, Feature::Literals});
      enable(Feature::Inheritance, Feature::Fields, kUsually);
      enable(Feature::SeveralParents, Feature::Annotations, kOften);
      break;
    case Subject::Receivers:
      require({Feature::Classes, Feature::Instances, Feature::StoredFunctions, Feature::MethodReads,
               Feature::This});
      enable(Feature::Inheritance, Feature::Inheritance, kOften);
      break;
    case Subject::Overloads:
      require({Feature::Calls, Feature::Functions, Feature::Parameters, Feature::Classes,
               Feature::Inheritance, Feature::Annotations});
      break;
  }
}

void Swarm::require(std::initializer_list<Feature> features) {
  for (const Feature feature : features) weights_[static_cast<std::size_t>(feature)] = kWeights.back();
}

void Swarm::enable(Feature first, Feature last, std::size_t percent) {
  for (auto each = static_cast<std::size_t>(first); each <= static_cast<std::size_t>(last); ++each) {
    if (random_.below(100) < percent) weights_[each] = random_.oneOf(kWeights);
  }
}

Feature Swarm::choose(std::initializer_list<Option> options) {
  Feature chosen = Feature::Plain;
  std::size_t total = kPlainWeight;
  for (const Option& option : options) {
    const std::size_t weight = option.possible ? weightOf(option.feature) : 0;
    total += weight;
    if (weight > 0 && random_.below(total) < weight) chosen = option.feature;
  }
  return chosen;
}

}  // namespace paralox::lab::synthesis
