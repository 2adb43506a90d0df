#pragma once

#include <optional>
#include <stdexcept>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>
#include <variant>
#include <vector>

#include <boost/preprocessor/seq/enum.hpp>
#include <boost/preprocessor/seq/transform.hpp>
#include <boost/preprocessor/stringize.hpp>
#include <boost/preprocessor/variadic/to_seq.hpp>

#include "paralox/tools/lab/render/json.hpp"

// C++ can't list the members of a struct, so a type that travels as JSON has a schema beside it: a function
// `schemaOf`, which names them. Its JSON, in both directions, and its TypeScript declaration all come from
// that one list, so they can't disagree.
namespace paralox::lab {

template <class Owner, class Value>
struct Member {
  using Type = Value;
  constexpr Member(const char* key, Value Owner::*place) : name(key), pointer(place) {}

  const char* name;
  Value Owner::*pointer;
};

/// The schema of a struct, which becomes an object.
template <class... Members>
struct RecordSchema {
  constexpr explicit RecordSchema(const char* title, Members... all) : name(title), members(all...) {}

  template <class Visit>
  void forEachMember(const Visit& visit) const {
    std::apply([&](const auto&... member) { (visit(member), ...); }, members);
  }

  const char* name;
  std::tuple<Members...> members;
};

/// The schema of an enum, which becomes a string.
template <class Enum>
using EnumSchema = std::vector<std::pair<Enum, std::string>>;

/// Defines the schema of a struct whose members have the same names in JSON. It goes after the struct.
#define PARALOX_SCHEMA(Type, ...)                                                                         \
  constexpr auto schemaOf(const Type*) {                                                                  \
    return ::paralox::lab::RecordSchema(                                                                  \
        #Type, BOOST_PP_SEQ_ENUM(                                                                         \
                   BOOST_PP_SEQ_TRANSFORM(PARALOX_MEMBER, Type, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)))); \
  }
#define PARALOX_MEMBER(unused, Type, name) ::paralox::lab::Member(BOOST_PP_STRINGIZE(name), &Type::name)

template <class Type>
auto schemaFor() {
  return schemaOf(static_cast<const Type*>(nullptr));
}

template <class Type>
concept HasSchema = requires(const Type* value) {
  schemaOf(value);
};

template <class Type, template <class...> class Template>
inline constexpr bool kIsA = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool kIsA<Template<Arguments...>, Template> = true;

template <class Type>
Json toJson(const Type& value) {
  if constexpr (std::is_enum_v<Type>) {
    for (const auto& [each, name] : schemaFor<Type>()) {
      if (each == value) return name;
    }
    throw std::logic_error("An enum's schema lacks one of its values.");
  } else if constexpr (HasSchema<Type>) {
    Json object = Json::object();
    schemaFor<Type>().forEachMember(
        [&](const auto& member) { object[member.name] = toJson(value.*member.pointer); });
    return object;
  } else if constexpr (kIsA<Type, std::optional>) {
    return value ? toJson(*value) : Json();
  } else if constexpr (kIsA<Type, std::vector>) {
    Json array = Json::array();
    for (const auto& item : value) array.push_back(toJson(item));
    return array;
  } else {
    return value;
  }
}

/// Throws if a member is missing, or has another type. Members that the schema does not name are ignored.
template <class Type>
void readJson(const Json& json, Type& value) {
  if constexpr (std::is_enum_v<Type>) {
    for (const auto& [each, name] : schemaFor<Type>()) {
      value = each;
      if (json == name) return;
    }
    throw std::invalid_argument("There is no choice " + json.dump() + ".");
  } else if constexpr (HasSchema<Type>) {
    schemaFor<Type>().forEachMember(
        [&](const auto& member) { readJson(json.at(member.name), value.*member.pointer); });
  } else if constexpr (kIsA<Type, std::variant>) {
    static_assert(std::variant_size_v<Type> == 2 && std::is_arithmetic_v<std::variant_alternative_t<0, Type>>,
                  "The one union that can be read is of a number and something else.");
    json.is_number() ? readJson(json, value.template emplace<0>())
                     : readJson(json, value.template emplace<1>());
  } else {
    json.get_to(value);
  }
}

}  // namespace paralox::lab
