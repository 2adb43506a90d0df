#include "paralox/scripted/variables/outline_mirrors.hpp"

#include <fmt/format.h>

#include <array>

namespace paralox::scripted {
namespace {

/// In the order of `scoping::Scope::Kind`.
constexpr std::array<std::string_view, 4> kScopeWords{"top", "function", "block", "loop"};

std::string_view scopeWord(const scoping::Scope& scope) {
  return kScopeWords[static_cast<std::size_t>(scope.kind)];
}

HostValue wordList(std::span<const std::string_view> words) {
  HostValue::List list;
  for (const std::string_view word : words) list.emplace_back(std::string(word));
  return list;
}

/// A mention of kind "earlier" has no line, and the top level has none of its own.
HostValue lineIf(bool hasLine, const Span& span) {
  return hasLine ? HostValue(static_cast<double>(span.line)) : HostValue();
}

std::string shown(const scoping::Mention* mention) {
  if (mention->kind == scoping::Mention::Kind::Earlier)
    return fmt::format("<earlier declaration of {}>", mention->name);
  return fmt::format("<{}{} {} at {}>", wordFor(mention->kind), mention->declares() ? "" : " of",
                     mention->name, mention->span.place());
}

std::string shown(const scoping::Scope* scope) {
  if (scope->parent == nullptr) return "<top level>";
  const std::string owner =
      scope->name.empty() ? fmt::format("a {}", scopeWord(*scope)) : std::string(scope->name);
  return fmt::format("<scope of {} at {}>", owner, scope->span.place());
}

std::string shown(const Selection& selection) {
  return fmt::format("<{} mention{}>", selection.count(), selection.count() == 1 ? "" : "s");
}

/// That of its first declaration. The function's mention may have another, if `resolve` has renamed it.
std::string variableName(const scoping::Capture& capture) {
  const scoping::Mention* declaration = Selection("declaration", capture.mentions).first();
  return std::string((declaration != nullptr ? declaration : Selection({}, capture.mentions).first())->name);
}

std::string shown(const scoping::Capture* capture) {
  return fmt::format("<variable {}>", variableName(*capture));
}

}  // namespace

// Handles

template <class Thing>
HostValue OutlineMirrors::mirror(const Thing* thing) {
  if (thing == nullptr) return {};
  const auto [entry, isNew] = handles_.try_emplace(thing, entries_.size());
  if (isNew) entries_.emplace_back(thing);
  return static_cast<double>(entry->second);
}

HostValue OutlineMirrors::mirror(Selection selection) {
  entries_.emplace_back(std::move(selection));
  return static_cast<double>(entries_.size() - 1);
}

template <class Thing>
const Thing& OutlineMirrors::at(const HostValue& handle) const {
  if (const auto* thing = std::get_if<Thing>(&entries_[indexFrom(handle, entries_.size())])) return *thing;
  throw Misuse("That mirror is not from this question.");
}

OutlineMirrors::OutlineMirrors(scoping::Question& question, const scoping::Capture* capture)
    : question_(question), capture_(capture) {
  mirror(&question.mention());
}

const scoping::Mention& OutlineMirrors::mentionAt(const HostValue& handle) const {
  return *at<const scoping::Mention*>(handle);
}

const scoping::Capture& OutlineMirrors::capture() const {
  if (capture_ == nullptr) throw Misuse("There is no such question to ask about.");
  return *capture_;
}

scoping::Meaning OutlineMirrors::meaningAt(std::size_t handle) const {
  const Entry* entry = handle < entries_.size() ? &entries_[handle] : nullptr;
  if (const auto* scope = std::get_if<const scoping::Scope*>(entry)) return *scope;
  if (const auto* mention = std::get_if<const scoping::Mention*>(entry)) return *mention;
  return {};
}

std::string OutlineMirrors::describe(std::uint32_t handle) {
  if (handle >= entries_.size()) return "<mirror>";
  return std::visit([](const auto& entry) { return shown(entry); }, entries_[handle]);
}

// Mentions and scopes

HostValue OutlineMirrors::mentionFacts(Given arguments) {
  const scoping::Mention& mention = mentionAt(arguments[0]);
  return HostValue::List{std::string(mention.name),
                         lineIf(mention.kind != scoping::Mention::Kind::Earlier, mention.span),
                         std::string(wordFor(mention.kind)),
                         mention.declares(),
                         wordList(mention.modifiers),
                         mirror(mention.scope)};
}

HostValue OutlineMirrors::isBefore(Given arguments) {
  return mentionAt(arguments[0]).order < mentionAt(arguments[1]).order;
}

HostValue OutlineMirrors::isInside(Given arguments) {
  const std::uint32_t order = mentionAt(arguments[0]).order;
  const scoping::Mention& outer = mentionAt(arguments[1]);
  return outer.order < order && order < outer.end;
}

HostValue OutlineMirrors::isBuiltIn(Given arguments) {
  return question_.isBuiltIn(mentionAt(arguments[0]).name);
}

HostValue OutlineMirrors::because(Given arguments) {
  question_.because(arguments[0].isNil() ? "" : textFrom(arguments[0]), textFrom(arguments[1]));
  return {};
}

HostValue OutlineMirrors::scopeFacts(Given arguments) {
  const scoping::Scope& scope = *at<const scoping::Scope*>(arguments[0]);
  return HostValue::List{std::string(scopeWord(scope)),
                         scope.name.empty() ? HostValue() : HostValue(std::string(scope.name)),
                         lineIf(scope.parent != nullptr, scope.span),
                         scope.isMethod,
                         wordList(scope.modifiers),
                         mirror(scope.parent),
                         mirror(scope.function)};
}

HostValue OutlineMirrors::captureFacts(Given /*arguments*/) {
  const scoping::Capture& captured = capture();
  return HostValue::List{mirror(&captured.closure), mirror(&captured), variableName(captured),
                         mirror(&captured.scope)};
}

// Selections

HostValue OutlineMirrors::selectInScope(Given arguments) {
  using Reach = scoping::Question::Reach;
  const scoping::Scope& scope = *at<const scoping::Scope*>(arguments[0]);
  const bool isAnyName = arguments[1].isNil();
  const std::string_view name = isAnyName ? std::string_view() : textFrom(arguments[1]);
  const Reach reach = *arguments[3].as<bool>() ? Reach::Inside : Reach::Directly;
  return mirror(Selection(arguments[2], [&](scoping::Mention::Kind kind) {
    // To `find` an empty name means any, and to a hook it is a name that nothing has.
    return name.empty() && !isAnyName ? scoping::Mentions() : question_.find(scope, name, kind, reach);
  }));
}

HostValue OutlineMirrors::selectOfCaptured(Given arguments) {
  return mirror(Selection(arguments[0], capture().mentions));
}

HostValue OutlineMirrors::selectBefore(Given arguments) {
  return mirror(at<Selection>(arguments[0]).before(mentionAt(arguments[1])));
}

HostValue OutlineMirrors::count(Given arguments) {
  return static_cast<double>(at<Selection>(arguments[0]).count());
}

HostValue OutlineMirrors::first(Given arguments) { return mirror(at<Selection>(arguments[0]).first()); }

HostValue OutlineMirrors::last(Given arguments) { return mirror(at<Selection>(arguments[0]).last()); }

HostValue OutlineMirrors::all(Given arguments) {
  HostValue::List handles;
  for (const scoping::Mention* mention : at<Selection>(arguments[0]).all())
    handles.push_back(mirror(mention));
  work += handles.size();
  return handles;
}

}  // namespace paralox::scripted
