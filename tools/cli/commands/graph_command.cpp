#include "paralox/tools/api/graph.hpp"
#include "paralox/tools/cli/arguments/commands.hpp"
#include "paralox/tools/cli/files/files.hpp"
#include "paralox/tools/cli/files/transaction.hpp"
#include "paralox/tools/cli/status.hpp"
#include "paralox/tools/cli/system/graphviz.hpp"
#include "paralox/tools/lab/render/source_text.hpp"
#include "paralox/tools/lab/render/text.hpp"
#include "paralox/tools/lab/run/catalog.hpp"

namespace paralox::cli {
namespace {

std::uint64_t positive(const std::string& name, std::optional<std::uint64_t> given, std::uint64_t byDefault) {
  if (given == 0) refuse(name + " takes a number from 1 up.");
  return given.value_or(byDefault);
}

void writeFile(const std::string& path, const std::string& content) {
  // A folder that is not there is more likely a slip than a wish to have it made.
  if (!isTaken(std::filesystem::absolute(path).parent_path()))
    throw CommandError(kUnwritable, "Can't write '" + path + "': There is no such folder.");
  saveFile(path, content);
}

class GraphCommand final : public Command {
 public:
  void addOptions(Options& options) override {
    const Snapshot::Limits size = lab::SceneOptions{}.size;
    options.specs("A picture; repeat it (default classes)");
    options.count("--at", line_, "Stop just before line N, not at the end");
    options.count("--visit", visit_, "With --at: the Nth time there (default 1)");
    options.choice(
        "--format", "FORMAT", {"dot", "svg"}, [this](std::size_t index) { svg_ = index == 1; },
        "dot (default), or svg, which needs Graphviz");
    options.value(
        "-o,--output", "FILE", [this](const std::string& path) { output_ = path; },
        "Write to a .dot, .gv or .svg file");
    options.count("--max-nodes", maxNodes_, "Boxes in a picture (default " + lab::grouped(size.nodes) + ")");
    options.count("--max-rows", maxRows_, "Rows in a box (default " + lab::grouped(size.slots) + ")");
    options.machine(lab::kWatchedLimits);
  }
  int run(Console& console) override;

 private:
  [[nodiscard]] bool wantsSvg() const;
  [[nodiscard]] lab::SceneOptions sceneOptions(std::string_view source) const;

  std::optional<std::uint64_t> line_;
  std::optional<std::uint64_t> visit_;
  std::optional<std::uint64_t> maxNodes_;
  std::optional<std::uint64_t> maxRows_;
  std::optional<bool> svg_;
  std::optional<std::string> output_;
};

// Other endings are refused, so that a slip can't overwrite a program.
bool GraphCommand::wantsSvg() const {
  if (!output_) return svg_.value_or(false);
  const bool isSvg = output_->ends_with(".svg");
  if (!isSvg && !output_->ends_with(".dot") && !output_->ends_with(".gv")) {
    refuse("--output takes a file that ends in .dot, .gv or .svg, and not '" + *output_ +
           "'.\nFor another format, pipe the output to Graphviz: paralox graph FILE | dot -Tpng -o heap.png");
  }
  if (svg_ && *svg_ != isSvg) refuse("--format does not match the ending of '" + *output_ + "'.");
  return isSvg;
}

lab::SceneOptions GraphCommand::sceneOptions(std::string_view source) const {
  lab::SceneOptions options;
  options.size = {positive("--max-nodes", maxNodes_, options.size.nodes),
                  positive("--max-rows", maxRows_, options.size.slots)};
  if (!line_) {
    if (visit_) refuse("--visit counts visits to a line, so it needs --at.");
    return options;
  }
  options.at = {positive("--at", line_, 1), positive("--visit", visit_, 1)};
  const std::uint32_t lines = lab::SourceText(source).lineCount();
  if (*line_ > lines)
    refuse("--at " + std::to_string(*line_) + " is past the end: the program has " +
           lab::counted(lines, "line") + ".");
  return options;
}

int GraphCommand::run(Console& console) {
  const auto variants = lab::parseVariants(request.catalog, request.specs);
  const bool svg = wantsSvg();
  const std::string source = readProgram(request.operands.front());
  const auto importer = FileImporter::forProgram(request.operands.front());
  const api::Graph graph = api::graph({.variants = variants,
                                       .source = source,
                                       .input = lab::SharedInput([&] { return console.readLine(); }),
                                       .options = sceneOptions(source),
                                       .limits = request.limits(lab::kWatchedLimits, importer)});
  if (graph.refusal) {
    console.report(*graph.refusal, source);
    return graph.refusal->exitStatus();
  }
  for (const std::string& problem : graph.problems) console.complain(problem);
  const std::string picture = svg ? layOutAsSvg(graph.dot) : graph.dot;
  if (output_) {
    writeFile(*output_, picture);
  } else {
    console.write(picture);
  }
  return 0;
}

}  // namespace

const CommandInfo kGraphCommand = {
    .name = "graph",
    .usage = "FILE [--as SPEC]...",
    .summary = "Draw its objects, classes and closures",
    .details =
        "Draws what the program can reach when it ends or fails, or at a line. With\n"
        "several --as the pictures stand side by side, and each run gets the same input.\n"
        "Example: paralox graph pets.lox --as classes --as prototypes -o pets.svg",
    .mostSpecs = kAny,
    .make = makeCommand<GraphCommand>,
};

}  // namespace paralox::cli
