#pragma once

#include <optional>

#include "paralox/objmodel/members.hpp"

// What runs on a new object besides the `init` that the program asked for. Languages differ a lot in this:
//
//     class Base { var a = 1; init() { } }
//     class Sub < Base { var b = 2; init() { super.init(); } }
//
//     Lox          a, b, Sub.init, which calls Base.init
//     Java         Sub.init, whose call of super.init is a, Base.init, b
//     C#           b, Sub.init, whose call of super.init is a, Base.init
//
// So the work may be planned for the construction or for the `super.init`, as steps before and after its
// call.
namespace paralox {

class Construction {
 public:
  /// The query's receiver is the new object.
  Construction(Query& query, const MemberRules& rules) : query_(query), rules_(rules) {}

  /// The steps that give the object all of its variables at once.
  std::vector<Plan::Step> allVariables();
  /// Adds to a construction, which calls `init` if there is one, what the rules want around that.
  Plan aroundFirstInit(Plan plan, const std::optional<Slot>& init);
  /// The same for a `super.init(...)`.
  Plan aroundSuperInit(Plan plan, const std::optional<Slot>& init);
  /// Under `private=branded`: the step that tells an object literal from an instance, if that matters.
  [[nodiscard]] std::vector<Plan::Step> withoutBrands() const;

 private:
  [[nodiscard]] bool hasPrivateMethods() const;
  [[nodiscard]] std::vector<Plan::Step> variablesOf(const Holder& type) const;
  /// By a class that is nearer to the new object.
  [[nodiscard]] bool isRedeclared(const Slot& variable) const;
  [[nodiscard]] bool callsSuper(const Slot& init) const;
  [[nodiscard]] bool holdsInit(const Holder& type) const;
  [[nodiscard]] std::optional<Slot> defaultInitOf(const Holder& type) const;
  [[nodiscard]] bool canTellStages() const;
  [[nodiscard]] bool setsVariablesOnTheWayUp() const;
  [[nodiscard]] bool needsLabels() const;
  void planFor(const std::vector<Holder>& types, const Order& order);
  void followOrder(const Order& order);
  void followParents(const std::vector<Holder>& types);
  /// `path` leads to the class from the whole object's, as in `Both.Left.Top`.
  void addStage(const Holder& type, const std::string& path);
  void addOwnPart(const Holder& type, const std::string& path = {});
  void add(const Plan::Step& step) { (hasCalledInit_ ? plan_.after : plan_.before).push_back(step); }

  Query& query_;
  const MemberRules& rules_;
  Plan plan_ = Plan::nothing();
  std::optional<Slot> init_;
  bool hasCalledInit_ = false;
  bool hasStages_ = false;
  bool hasBrands_ = false;
  bool setsOnTheWayUp_ = false;
  bool hasLabels_ = false;  ///< Each stage also labels the object with its path. See multimethods/parts.hpp.
  std::string path_;        ///< Of the class whose `init` calls `super.init`.
};

}  // namespace paralox
