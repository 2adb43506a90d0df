// A pack's manifest is refused with lines and messages, or gives a pack that is safe to hand out.

#include "paralox/tools/course/pack/manifest.hpp"

#include "fuzz/target.hpp"
#include "paralox/core/syntax/source.hpp"

namespace paralox::fuzzing {
namespace {

using course::Exercise;

/// The manifest, and the files that its exercises need.
course::Files packWith(std::string_view manifest) {
  course::Files files{{std::string(course::kManifestName), std::string(manifest)}};
  if (checkEncoding(manifest)) return files;
  std::vector<course::Mistake> ignored;
  for (const Exercise& exercise : course::readManifest(normalizeSource(manifest), ignored).exercises) {
    for (const char* name : {"/lesson.md", "/program.lox", "/starter.lox", "/tests/one.lox"})
      files[exercise.folder() + name] = "print 1; // expect: 1\n";
  }
  return files;
}

std::string outlineOf(const course::Pack& pack) {
  std::string text = pack.title + '\n';
  for (const Exercise& exercise : pack.exercises) {
    require(course::isId(exercise.unit) && course::isId(exercise.id), "folders have safe names",
            exercise.folder());
    require(!exercise.variants.empty(), "each exercise has a variant", exercise.id);
    text += exercise.folder() + ' ' + exercise.title + ' ' + std::to_string(exercise.points) + '\n';
    for (const std::string& hint : exercise.hints) text += hint + '\n';
    for (const Variant& variant : exercise.variants) text += variant.canonical() + '\n';
  }
  return text;
}

void check(std::string_view manifest) {
  const course::Files files = packWith(manifest);
  course::Pack pack;
  try {
    pack = course::readPack(files);
  } catch (const course::PackError& error) {
    for (const course::Mistake& mistake : error.mistakes)
      require(mistake.line > 0 && !mistake.message.empty(), "a mistake has a line and a message",
              error.what());
    return;
  }
  const std::string outline = outlineOf(pack);
  const std::string copied = outlineOf(course::readPack(course::studentsCopy(pack, files)));
  require(copied == outline, "the students' copy has the same exercises",
          outline + "--- but then:\n" + copied);
}

}  // namespace
}  // namespace paralox::fuzzing

int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  paralox::fuzzing::check(paralox::fuzzing::textOf(data, size));
  return 0;
}
