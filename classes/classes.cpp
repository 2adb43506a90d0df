// Classes, as in Lox, Python, Java and Ruby.
//
//     class Dog { speak() { return this.name; } }
//     var rex = Dog();
//     rex.name = "Rex";      // A field, which goes into rex.
//     rex.speak();           // A method, which is found in Dog.
//
// There are two kinds of thing. An instance holds fields, and can gain more at any time. A class holds
// methods and static variables, and gains none once it is declared. A call looks only at the value before the
// dot, the receiver, to pick its method: this is single dispatch.
//
// How to read a model. The engine never decides what `o.m` means. The first time that it meets an operation
// on some kind of object, it puts a `Query` to one of the functions below, which answers with a `Plan` such
// as "call what is in this slot". The engine keeps the plan and runs it from then on, so nothing here has to
// be fast. A `Holder` is an object or a class as a model sees it: its shape, or layout, with no values. A
// `Slot` is one field or method of a holder. An `Order` is a holder followed by its ancestors, nearest first.
//
// This file has all that is particular to classes. The rest of their meaning is shared, in objmodel/:
//
//     A class is no object, and keeps its parents     ClassBasedModel::create    class_based_model.hpp
//     The search, and what static or private hides    Members::nearest           members.cpp
//     `o.x = v` sets a field, or runs a setter        ObjectModel::assigning     object_model_members.cpp
//     The variables that a new instance gets          ObjectModel::withVariables
//     `a + b` asks a, and then b                      ObjectModel::operate
//     Whether reading a method binds `this`           ObjectModel::reading       object_model.cpp
//     Where `super` starts to search                  ObjectModel::searchOrder
//     The count and the annotations of arguments      ObjectModel::call
//     The order of several parents                    mergeByC3                  orders.cpp
//     The rules that a variant can switch             thisRule and the others    rules.cpp
//
// docs/classes.md shows the same in Lox programs.

#include "paralox/classes/classes.hpp"

#include "paralox/classes/messages.hpp"
#include "paralox/objmodel/class_based_model.hpp"

namespace paralox {
namespace {

class Classes final : public ClassBasedModel {
 public:
  explicit Classes(const Settings& settings)
      : ClassBasedModel(settings), sendsMessages_(callsRule().in(settings) == CallPreference::Message) {}

  /// `o.name`. A field hides a method of the same name, since the instance is nearer than its class.
  Plan read(Query& query) const override {
    if (isMessage(query)) return readingByMessage(query);
    const auto slot = member(query, fieldFirst() || !query.site().isForCall);
    return slot ? reading(query, *slot) : missingMember(query);
  }

  /// `o.name(x)`. In Lox and Python this is a read and then a call, so a field wins here too. In Ruby and
  /// Java it asks for a method, whatever fields there are. The rule `calls` chooses between the two.
  Plan send(Query& query) const override {
    if (isSuperInit(query)) return initializingParents(query, method(query, query.name()));
    if (query.explains() && ownField(query)) explainFieldCall(query);
    if (isMessage(query)) return sendingMessage(query);
    if (const auto slot = member(query, fieldFirst())) return calling(query, *slot);
    if (auto builtIn = sendToCollection(query)) return *builtIn;
    noSuchProperty(query);
  }

  /// `o.name = value`.
  Plan write(Query& query) const override {
    return isMessage(query) ? writingByMessage(query) : assigning(query);
  }

  /// One member of a class body or an object literal. This is the only time at which a method can be added:
  /// assigning a function later makes a field that happens to hold one.
  Plan define(Query& query) const override {
    if (query.question() != Question::DefineMethod) return definingField(query);
    refuseSecondBrand(query);
    return addingMethod();
  }

 private:
  /// `Dog(x)` makes an instance with no fields, and runs the nearest `init` on it.
  Plan construct(Query& query, const Holder& type) const override {
    Plan creation = instantiate(query, type);
    return initializing(query, std::move(creation), method(query, query.initName()));
  }

  // The rule `calls=message`. See messages.hpp.

  bool isMessage(Query& query) const { return sendsMessages_ && isObject(query.receiver().kind()); }

  Plan readingByMessage(Query& query) const {
    const Members members(query, memberRules());
    const Messages messages(query, memberRules(), members);
    if (query.site().isForCall) {
      const auto slot = member(query, false);
      return slot ? reading(query, *slot) : missingMember(query);
    }
    const std::optional<Slot> method = messages.answer(Members::Use::Read).method;
    const bool isBesideField = method && !method->is(Modifier::Get) && messages.hasField();
    if (messages.namesField() || (query.isOnThis() && !query.isSuper() && (isBesideField || !method)))
      return readingField(query, members);
    return method && !isBesideField ? reading(query, *method) : sendingMessage(query);
  }

  /// A variable or a getter answers a message without arguments.
  Plan sendingMessage(Query& query) const {
    const Members members(query, memberRules());
    const Messages messages(query, memberRules(), members);
    const Messages::Answer answer = messages.answer(Members::Use::Read);
    const bool isRead = query.question() == Question::Read;
    if (answer.method && !answer.method->is(Modifier::Get)) {
      if (!isRead) return calling(query, *answer.method);
      query.because("calls", "a field is out of reach from outside, so the method of its name runs");
      const std::size_t count = answer.method->function()->parameters.size() - 1;
      if (count != 0) wrongCount(count, 0);
      return Plan::enter(*answer.method, selfFor(query, *answer.method));
    }
    const bool exists = members.ownField() || members.nearestField() || messages.hasField() ||
                        (!members.isOnClass() && query.isUsed(query.name(), kSetOutside));
    if (!answer.method && !answer.isField && !isRead && members.ownField()) noMessage(query);
    if (!answer.method && !(answer.isField && (exists || isRead))) noSuchProperty(query);
    if (!isRead) {
      query.because("calls", "a dotted call never calls what a field or a getter gives");
      requireNoArguments(query);
    }
    return answer.method ? reading(query, *answer.method) : readingField(query, members);
  }

  [[noreturn]] static void noMessage(const Query& query) {
    const std::string& name = query.name().text;
    throw RuntimeError::noAnswer(
        RuntimeError("Undefined property '" + name + "'.",
                     {"Under calls=message a call never runs a field. Write '(this." + name +
                      ")(...)' to call what it holds."}));
  }

  Plan writingByMessage(Query& query) const {
    const Members members(query, memberRules());
    const Messages messages(query, memberRules(), members);
    if (members.isPlain()) return assigning(query);
    const Messages::Answer answer = messages.answer(Members::Use::Write);
    if (messages.namesField() || answer.isField) return assigningField(query, members);
    if (answer.method) return calling(query, *answer.method);
    if (const auto read = members.nearest(Members::Use::Read); read && read->is(Modifier::Get))
      noSetter(query);
    noSuchProperty(query);
  }

  Plan readingField(Query& query, const Members& members) const {
    const auto field = fieldOf(query, members);
    return field ? reading(query, *field) : missingMember(query);
  }

  /// An accessor of a parent reaches even a field that a subclass has made private.
  static std::optional<Slot> fieldOf(Query& query, const Members& members) {
    const auto own = query.receiver().field(members.fieldName());
    return own ? own : members.nearestField();
  }

  Plan assigningField(Query& query, const Members& members) const {
    return storing(query, members, fieldOf(query, members));
  }

  std::optional<Slot> member(Query& query, bool prefersField) const {
    const auto first = prefersField ? ownField(query) : method(query, query.name());
    return first ? first : prefersField ? method(query, query.name()) : ownField(query);
  }

  /// Inheritance is this search and nothing more: the first class up from the receiver that has the member
  /// wins, which is also why a subclass overrides its parent.
  std::optional<Slot> method(Query& query, const Name& name) const {
    return Members(query, memberRules(), name).nearest(Members::Use::Read);
  }

  bool sendsMessages_;
};

}  // namespace

// What `paralox variants` shows. A preset is a name for some settings of the rules.
ModelInfo classesModel() {
  return {
      .name = "classes",
      .meaning = "classes hold methods and instances hold fields, as in Lox",
      .rules = withBindingRules(
          joined({{thisRule(), callsRule(), mroRule(), lookupRule(), groupingRule(), arityRule()},
                  commonMemberRules(),
                  classMemberRules()})),
      .presets =
          {{"lox", "", "the language of Crafting Interpreters"},
           {"python",
            "this=descriptor,lookup=before,fields=shared,statics=instances,private=mangled,accessors=paired,"
            "operands=reflected,root=implicit,open=assign,store=right-first,equality=method,"
            "annotations=ignored,scope=assigned",
            "a class is a table of attributes, and assigning a name makes it local", "python"},
           {"ruby",
            "calls=message,mro=mixins,write=holder,private=dynamic,operands=left,missing=unset,"
            "initializers=in-turn,root=implicit,redeclare=overwrite,open=reopen,equality=method,"
            "annotations=ignored,scope=onward,loopvar=items",
            "all is done by messages, and classes stay open", "ruby"},
           {"zote", "shadow=allow", "a name can be declared again in its scope"},
           {"rust", "calls=method-first,scope=hoisted,shadow=allow,loopvar=copy",
            "functions are visible throughout their scope"},
           {"madeup", "scope=early,shadow=allow,capture=copy,selfref=either",
            "a closure copies what it uses when it is made"}},
      .make =
          [](const Settings& settings) { return semanticsOf(std::make_shared<Classes>(settings), settings); },
  };
}

}  // namespace paralox
