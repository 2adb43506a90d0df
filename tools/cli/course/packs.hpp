#pragma once

#include <string>
#include <string_view>

#include "paralox/tools/course/pack/pack.hpp"

// Reads a pack from disk. tools/course touches no file, so that the playground can use it, and is handed the
// texts from here.
namespace paralox::cli {

/// Stands for the course that comes with Paralox, unless a file has that name.
inline constexpr std::string_view kBuiltInPack = "builtin";
/// After sysexits.h: the input was wrong.
inline constexpr int kBadPack = 65;

struct LoadedPack {
  course::Pack pack;
  course::Files files;  ///< Those that the pack uses.
  std::string prefix;   ///< Goes before a file's name in a message.
};

/// Reads a folder or a zip archive. Throws `CommandError`.
LoadedPack loadPack(const std::string& path);

/// As `loadPack`, but it must have exercises.
LoadedPack loadExercises(const std::string& path);

/// As `loadExercises`, but refuses a students' copy, which lacks the solutions and hidden tests.
LoadedPack loadFullPack(const std::string& path);

/// Throws `CommandError`, with each mistake's file after `prefix`.
course::Pack parsePack(const course::Files& files, const std::string& prefix);

/// Gives the seed, or throws `CommandError`.
std::string validSeed(const std::string& seed);

}  // namespace paralox::cli
