#pragma once

#include <array>
#include <string_view>

#include "paralox/tools/lab/translate/program/program.hpp"

namespace paralox::lab::translation {

/// What the translator knows of one of Lox's built-in functions. Each language's phrasebook spells it.
struct Builtin {
  std::string_view name;
  std::size_t fewest;  ///< Arguments.
  std::size_t most;
  Kinds result;  ///< Inference works out the others from the arguments.
  Effects effects = 0;
};

inline constexpr Kinds kAnyDouble = kSigns | kFraction;
inline constexpr Kinds kNatural = kZero | kPositive;

// clang-format off
inline constexpr std::array<Builtin, 51> kBuiltins{{
    {"print", 1, 1, kNil, kPrints},    {"print_error", 1, 1, kNil, kPrints}, {"error", 1, 1, 0, kPrints},
    {"exit", 1, 1, kNil, kPrints},     {"attempt", 1, 2, 0},                 {"clock", 0, 0, kNatural | kFraction},
    {"len", 1, 1, kNatural, kReads},   {"push", 2, 2, kNil, kWrites},        {"insert", 3, 3, kNil, kWrites},
    {"pop", 1, 1, 0, kWrites},         {"remove", 2, 2, 0, kWrites},         {"slice", 3, 3, 0, kReads},
    {"join", 2, 2, 0, kReads},         {"sort", 1, 2, kNil, kWrites},        {"map", 2, 2, 0},
    {"filter", 2, 2, 0},               {"filled", 2, 2, 0},                  {"indexOf", 2, 2, kNatural | kNil, kReads},
    {"Map", 0, 0, 0},                  {"keys", 1, 1, 0, kReads},            {"has", 2, 2, kBool, kReads},
    {"str", 1, 1, 0},                  {"num", 1, 1, kAnyDouble | kNil},     {"chr", 1, 1, kString},
    {"ord", 1, 1, kNatural},           {"split", 2, 2, 0},                   {"compare", 2, 2, kSigns},
    {"floor", 1, 1, 0},                {"ceil", 1, 1, 0},                    {"abs", 1, 1, 0},
    {"min", 2, 2, 0},                  {"max", 2, 2, 0},                     {"sqrt", 1, 1, kNatural | kFraction},
    {"pow", 2, 2, kAnyDouble},         {"sin", 1, 1, kAnyDouble},            {"cos", 1, 1, kAnyDouble},
    {"bitAnd", 2, 2, kNatural},        {"bitOr", 2, 2, kNatural},            {"bitXor", 2, 2, kNatural},
    {"isa", 2, 2, kBool},              {"setParents", 2, 2, kNil, kWrites},  {"readLine", 0, 0, kString | kNil, kWrites},
    // No language has a phrase for these, so they are refused by name.
    {"parents", 1, 1, 0},  {"fields", 1, 1, 0}, {"getField", 2, 2, 0}, {"setField", 3, 3, 0}, {"clone", 1, 1, 0},
    {"word", 1, 1, 0},     {"bind", 2, 2, 0},   {"perform", 2, 2, 0},  {"getc", 0, 0, 0},     
}};
// clang-format on

constexpr const Builtin* builtinNamed(std::string_view name) {
  for (const Builtin& each : kBuiltins) {
    if (each.name == name) return &each;
  }
  return nullptr;
}

}  // namespace paralox::lab::translation
