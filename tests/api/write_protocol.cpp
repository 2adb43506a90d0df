// Prints the TypeScript types of the API's requests and answers. The playground is checked against a copy in
// its own folder, so that it needs no native build, and the test `api.protocol` fails if that copy is out of
// date:
//
//     build/tests/paralox_protocol > tools/web/src/engine/protocol.ts

#include <iostream>
#include <map>

#include "paralox/tools/api/server.hpp"

namespace {

using paralox::lab::kIsA;
using paralox::lab::schemaFor;

class Declarations {
 public:
  /// How TypeScript writes a type. Each struct in it is declared when it is first met.
  template <class Type>
  std::string nameOf() {
    if constexpr (std::is_same_v<Type, bool>) {
      return "boolean";
    } else if constexpr (std::is_arithmetic_v<Type>) {
      return "number";
    } else if constexpr (std::is_same_v<Type, std::string>) {
      return "string";
    } else if constexpr (std::is_same_v<Type, paralox::api::page::Pair>) {
      return "Pair";
    } else if constexpr (std::is_same_v<Type, paralox::course::Files>) {
      return "Files";
    } else if constexpr (std::is_enum_v<Type>) {
      std::string names;
      for (const auto& value : schemaFor<Type>())
        names += (names.empty() ? "\"" : " | \"") + value.second + "\"";
      return names;
    } else if constexpr (kIsA<Type, std::optional>) {
      return nameOf<typename Type::value_type>() + " | null";
    } else if constexpr (kIsA<Type, std::variant>) {
      return nameOf<std::variant_alternative_t<0, Type>>() + " | " +
             nameOf<std::variant_alternative_t<1, Type>>();
    } else if constexpr (kIsA<Type, std::vector>) {
      const std::string item = nameOf<typename Type::value_type>();
      return (item.find('|') == std::string::npos ? item : "(" + item + ")") + "[]";
    } else if constexpr (kIsA<Type, std::map>) {
      return "Record<string, " + nameOf<typename Type::mapped_type>() + ">";
    } else {
      return declare(schemaFor<Type>());
    }
  }

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  template <class Schema>
  std::string declare(const Schema& schema) {
    std::string members;
    schema.forEachMember([&]<class Member>(const Member& member) {
      members += "  " + std::string(member.name) + ": " + nameOf<typename Member::Type>() + ";\n";
    });
    // TypeScript would merge two interfaces of one name without a word.
    const auto [earlier, isNew] = membersByName_.emplace(schema.name, members);
    if (earlier->second != members) throw std::logic_error("Two types are called " + earlier->first + ".");
    if (isNew) text_ += "export interface " + earlier->first + " {\n" + members + "}\n\n";
    return schema.name;
  }

  std::map<std::string, std::string> membersByName_;
  std::string text_;
};

}  // namespace

int main() try {
  Declarations declarations;
  std::string operations;
  paralox::api::Server().forEachOperation(
      [&]<class Answer, class Request>(const std::string& name,
                                       const std::function<Answer(const Request&)>&) {
        operations += "  " + name + ": [" + declarations.nameOf<Request>();
        operations += ", " + declarations.nameOf<Answer>() + "];\n";
      });
  std::cout << "// Made by tests/api/write_protocol.cpp from the types in tools/api/page, which say what "
               "each member\n"
               "// means. Change those, and not this file.\n\n"
               "export type Pair = [number, number];\n\n"
               "export type Files = Record<string, string>;\n\n"
            << declarations.text()
            << "/** The request and the answer of each operation. */\nexport interface Operations {\n"
            << operations << "}\n";
} catch (const std::exception& error) {
  std::cerr << error.what() << "\n";
  return 1;
}
