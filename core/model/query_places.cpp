// The part of a query that tells where code is written.

#include "paralox/core/model/query_context.hpp"

namespace paralox {
namespace {

/// `code` is the innermost function around the span, or the function that is declared there.
Place placeIn(const Code& code, Span span, bool isDeclaration) {
  Place place{std::move(span), {}};
  for (const Code* each = &code; each->outer != nullptr; each = each->outer) {
    const Function& function = *each->function;
    if (each != &code || !isDeclaration)
      place.scopes.push_back({Scope::Kind::Function, function.name, code.source, function.at});
    if (function.bodyStart != kNowhere)
      place.scopes.push_back({Scope::Kind::Body, function.className, code.source, function.bodyStart});
  }
  // The span owns the name, and so does the source that it came from.
  place.scopes.push_back({Scope::Kind::File, place.span.file.text()});
  return place;
}

bool hasMemberOf(const Holder& holder, const Scope& body) {
  for (std::uint32_t index = 0; index < holder.shape().count; ++index) {
    const Shape* member = holder.shape().slot(index).method;
    if (member != nullptr && member->code != nullptr && member->code->source == body.source &&
        member->function->bodyStart == body.start)
      return true;
  }
  return false;
}

}  // namespace

std::optional<Place> Query::place() const {
  if (site_.code == nullptr || site_.at == kNowhere) return std::nullopt;
  return placeIn(*site_.code, site_.code->source->spanAt(site_.at), false);
}

std::span<const std::string_view> QuerySite::classModifiers() const {
  if (info.question != Question::NewClass) return {};
  const auto found = code->function->classModifiers.find(at);
  return found != code->function->classModifiers.end() ? found->second : std::span<const std::string_view>();
}

std::span<const std::string_view> Query::classModifiers() const { return site_.classModifiers(); }

Place Query::placeOf(const Shape& function) { return placeIn(*function.code, function.function->span, true); }

// The code does not carry its class along, as that would slow every look-up. So the class is sought.
std::optional<Holder> Query::classOf(const Scope& body) {
  if (body.kind != Scope::Kind::Body || body.name.empty()) return std::nullopt;
  const Name& className = nameFor(body.name);
  const auto isIt = [&](const Holder& holder) {
    // Under prototypes a method may be a field, which says nothing of where it was written.
    return holder.type() != nullptr && holder.type()->name == &className &&
           (holder.kind() == Kind::Object || hasMemberOf(holder, body));
  };
  if (hasReceiver_) {
    for (const Holder& holder : receiver().kind() == Kind::Class ? lineOf(receiver()) : order(receiver())) {
      if (isIt(holder)) return holder;
    }
  }
  const std::optional<Holder> named = global(className);
  return named && isIt(*named) ? named : std::nullopt;
}

}  // namespace paralox
