#pragma once

#include <optional>
#include <string>
#include <vector>

#include "paralox/core/model/query.hpp"
#include "paralox/objmodel/member_rules.hpp"

// The rule `diamond=repeated`. In C++ an object is made of one *part* for each path up its hierarchy:
//
//     class Top { var n = 0; bump() { this.n += 1; } }         Both.Left.Top    Both.Right.Top
//     class Left < Top {}   class Right < Top {}                    Both.Left    Both.Right
//     class Both < Left, Right {}                                             Both
//
// So a `Both` has two fields `n`, which are named after their paths. Which one does `bump` mean? A pointer in
// C++ points at a part, but a value here is always the whole object. So a call that enters a repeated part
// puts that part's path on the object as a label, and takes it off afterwards. The label is in the object's
// shape, so plans that depend on it are cached like any others. Objects without such parts have no label.
namespace paralox {

class Parts {
 public:
  /// The classes from the object's own up to one of its ancestors.
  using Path = std::vector<Holder>;

  /// Of the query's receiver. `seen` is the class through which the code sees it.
  Parts(Query& query, const Holder& seen);

  /// Under other rules a label may be there for another reason. See `Construction::hasPrivateMethods`.
  static bool isLabelled(const Holder& object, const MemberRules& rules) {
    return rules.repeatsAncestors && object.kind() == Kind::Object && object.shape().name != nullptr;
  }
  /// Whether there are several paths from a class or an object to the ancestor.
  static bool isRepeated(Query& query, const Holder& heir, const Type& ancestor);
  /// Throws if there are, as no one part is then meant.
  static void requireOne(Query& query, const Holder& heir, const Type& ancestor);

  /// The classes that can override what is seen.
  [[nodiscard]] const Path& pathToSeen() const { return seen_; }
  /// For a field that the class declares or assigns.
  [[nodiscard]] const Name& fieldName(const Holder& owner, const Name& name) const;
  /// Has a call of a method of that class run with the right label.
  [[nodiscard]] Plan entering(const Holder& owner, Plan call) const;

 private:
  [[nodiscard]] std::vector<Path> pathsTo(const Holder& ancestor) const;
  [[nodiscard]] std::string labelOf(const Path& path) const;
  /// That of the one part of this class that is above or below what is seen.
  [[nodiscard]] std::string labelOf(const Holder& owner) const;

  Query& query_;
  Holder own_;          ///< The object's class. While it is being built, that may be a parent of the whole.
  std::string prefix_;  ///< Then this is the path from the whole, with a dot at its end.
  Path seen_;
};

}  // namespace paralox
