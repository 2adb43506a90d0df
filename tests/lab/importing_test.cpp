#include <filesystem>
#include <fstream>
#include <map>
#include <random>

#include "paralox/embed/interpreter.hpp"
#include "support/catch.hpp"
#include "support/running.hpp"

namespace paralox {
namespace {

namespace fs = std::filesystem;

struct Modules final : Importer {
  [[nodiscard]] File find(const std::string& /*from*/, std::string_view path) const override {
    if (!texts.contains(std::string(path))) throw ImportError("There is no such module.");
    return {std::string(path), std::string(path)};
  }
  [[nodiscard]] std::string read(const File& file) const override { return texts.at(file.identity); }

  std::map<std::string, std::string> texts;
};

TEST_CASE("An embedded script can import nothing by default") {
  const ScriptResult result = Interpreter().run("print 1; import \"a.lox\";");
  CHECK(result.output.empty());
  CHECK_THAT(result.error,
             StartsWith("[line 1] Error: Can't import 'a.lox': This program may read no files."));
}

TEST_CASE("An embedder can give modules of its own") {
  const auto modules = std::make_shared<Modules>();
  modules->texts = {{"count", "var count = 0; count;"}};
  Interpreter lox("classes,scope=early", {.importer = modules});
  CHECK_FALSE(lox.run("import \"count\";").outcome.value);
  CHECK(lox.run("count = count + 1; import \"count\"; count").outcome.value == "1");
  CHECK(lox.run("import \"other\";").error ==
        "[line 1] Error: Can't import 'other': There is no such module.\n");
  CHECK_THAT(lox.run(testing::repeated("import \"count\";", 100'001)).error,
             EndsWith("A program can't have more than 100000 imports.\n"));
}

TEST_CASE("A script that may import from a folder can't leave it") {
  const fs::path root = fs::temp_directory_path() / ("paralox-" + std::to_string(std::random_device()()));
  fs::create_directories(root / "scripts" / "inner");
  std::ofstream(root / "outside.lox") << "print 1;";
  std::ofstream(root / "scripts" / "inside.lox") << "print 2;";
  fs::create_symlink(root / "outside.lox", root / "scripts" / "link.lox");

  Interpreter lox("classes",
                  {.importer = std::make_shared<FileImporter>(FileImporter::within(root / "scripts"))});
  CHECK(lox.run("import \"inner/../inside.lox\";").output == "2\n");
  for (const fs::path& path :
       {fs::path("../outside.lox"), fs::path("../none.lox"), fs::path("link.lox"), root / "outside.lox"}) {
    CHECK_THAT(lox.run("import \"" + path.string() + "\";").error,
               EndsWith("It is outside the folder that this program may read.\n"));
  }
  fs::remove_all(root);
}

}  // namespace
}  // namespace paralox
