#include "paralox/tools/course/syntax/requirement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <range/v3/algorithm/all_of.hpp>
#include <range/v3/algorithm/any_of.hpp>
#include <stdexcept>

#include "paralox/core/syntax/members.hpp"
#include "paralox/tools/course/syntax/try_out.hpp"
#include "paralox/tools/lab/render/text.hpp"

namespace paralox::course {
namespace {

struct NamedConstruct {
  std::string_view name;
  Construct construct;
};

constexpr std::array<NamedConstruct, 14> kConstructs = {{{"if", Construct::If},
                                                         {"loop", Construct::Loop},
                                                         {"and", Construct::And},
                                                         {"or", Construct::Or},
                                                         {"super", Construct::Super},
                                                         {"this", Construct::This},
                                                         {"class", Construct::Class},
                                                         {"object", Construct::Object},
                                                         {"closure", Construct::Lambda},
                                                         {"assignment", Construct::Assignment},
                                                         {"annotation", Construct::Annotation},
                                                         {"print", Construct::Print},
                                                         {"field", Construct::Field},
                                                         {"nonlocal", Construct::Nonlocal}}};

bool isNames(std::string_view text, std::string_view separators = "") {
  const auto fits = [&](char letter) {
    return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_' ||
           separators.find(letter) != std::string_view::npos;
  };
  return !text.empty() && ranges::all_of(text, fits);
}

std::optional<Construct> constructNamed(const std::string& name) {
  if (name.ends_with("()") && isNames(name.substr(0, name.size() - 2))) return std::nullopt;
  if (modifierNamed(name)) return Construct::Modifier;
  if (name == "operator") return Construct::Method;
  std::vector<std::string> known;
  for (const NamedConstruct& each : kConstructs) {
    if (each.name == name) return each.construct;
    known.emplace_back(each.name);
  }
  known.insert(known.end(), {"operator", "a modifier such as private"});
  known.emplace_back("a function such as join()");
  throw std::invalid_argument("There is no construct '" + name + "'. It can be " + lab::listed(known, "or") +
                              ".");
}

/// The tokens of the top-level statements that define that name.
std::vector<Token> tokensDeclaring(const Outline& program, std::string_view name) {
  std::vector<Token> all;
  for (const Node* node : Outline::childrenOf(program.nodes().front())) {
    if (nameDefinedBy(program, *node) != name) continue;
    const std::span<const Token> tokens = program.tokens(node->begin, node->end);
    all.insert(all.end(), tokens.begin(), tokens.end());
  }
  return all;
}

}  // namespace

Requirement::Requirement(Kind kind, std::string_view written) : kind_(kind) {
  const std::vector<std::string> words = lab::splitWords(written);
  if (kind == Kind::Keep) {
    if (!isNames(written)) throw std::invalid_argument("'" + std::string(written) + "' is not a name.");
    place_ = written;
    return;
  }
  if (words.size() == 3 && words[1] == "in" && isNames(words[2], ".")) {
    place_ = words[2];
  } else if (words.size() != 1) {
    throw std::invalid_argument("'" + std::string(written) +
                                R"(' must be a construct and perhaps a place, as in "super in Child.init".)");
  }
  subject_ = words.front();
  construct_ = constructNamed(subject_);
}

std::string Requirement::name() const {
  if (kind_ == Kind::Keep) return "leaves " + place_ + " as it is";
  return fmt::format("{} {}{}", kind_ == Kind::Require ? "uses" : "uses no", subject_,
                     place_.empty() ? "" : " in " + place_);
}

bool Requirement::isInPlace(const Outline& program, const Node& node) const {
  return place_.empty() || ("." + program.placeOf(node) + ".").find("." + place_ + ".") != std::string::npos;
}

bool Requirement::hasPlaceIn(const Outline& program) const {
  if (kind_ == Kind::Keep) return !tokensDeclaring(program, place_).empty();
  return ranges::any_of(program.nodes(), [&](const Node& node) { return isInPlace(program, node); });
}

const Node* Requirement::firstUseIn(const Outline& answer) const {
  const std::string_view function = std::string_view(subject_).substr(0, subject_.find('('));
  // A function or method of the answer's own that is named like a built-in is not that built-in.
  const bool meansBuiltIn = !construct_ && isBuiltIn(function);
  const bool hasOwnMember = meansBuiltIn && ranges::any_of(answer.nodes(), [&](const Node& node) {
                              return node.declaresMember() && node.text == function;
                            });
  const auto matches = [&](const Node& node) {
    if (construct_ == Construct::Lambda && node.kind == Construct::Fun) return !node.isAtTopLevel();
    // Or else an exercise that forbids `if` could be answered with `?:`.
    if (construct_ == Construct::If && node.kind == Construct::Conditional) return true;
    if (construct_ == Construct::Modifier) return node.kind == Construct::Modifier && node.text == subject_;
    if (subject_ == "operator")
      return (node.kind == Construct::Method || node.kind == Construct::Fun) && operatorNamed(node.text);
    if (construct_) return node.kind == *construct_;
    if (node.text != function) return false;
    if (node.usesVariable()) return !meansBuiltIn || node.declaration == 0;
    return node.usesMember() && node.kind != Construct::Store && !hasOwnMember;
  };
  for (const Node& node : answer.nodes()) {
    if (matches(node) && isInPlace(answer, node)) return &node;
  }
  return nullptr;
}

std::optional<Requirement::Breach> Requirement::changeIn(const Outline& answer,
                                                         const Outline& starter) const {
  const std::vector<Token> given = tokensDeclaring(starter, place_);
  const std::vector<Token> found = tokensDeclaring(answer, place_);
  if (found.empty()) return Breach{"The starter's " + place_ + " is missing. Put it back."};
  const auto [mine, theirs] = std::mismatch(found.begin(), found.end(), given.begin(), given.end(),
                                            [](const Token& a, const Token& b) { return a.text == b.text; });
  if (mine == found.end() && theirs == given.end()) return std::nullopt;
  const std::uint32_t line = (mine != found.end() ? *mine : found.back()).span.line;
  return Breach{fmt::format("Line {} changes {}, which must stay as it is in the starter.", line, place_),
                line};
}

std::optional<Requirement::Breach> Requirement::breachIn(const Outline& answer,
                                                         const Outline& starter) const {
  if (kind_ == Kind::Keep) return changeIn(answer, starter);
  const Node* use = firstUseIn(answer);
  if ((use != nullptr) == (kind_ == Kind::Require)) return std::nullopt;
  const std::string where = place_.empty() ? "" : " in " + place_;
  if (use == nullptr) return Breach{fmt::format("This exercise asks for '{}'{}.", subject_, where)};
  return Breach{fmt::format("Line {} has '{}', which this exercise does not allow{}.", use->token.line,
                            use->text, where),
                use->token.line};
}

}  // namespace paralox::course
