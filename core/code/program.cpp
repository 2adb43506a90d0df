#include "paralox/core/code/program.hpp"

#include "paralox/core/bytecode/verifier.hpp"
#include "paralox/core/heap/tracer.hpp"

namespace paralox {
namespace {

/// What a unit takes for as long as its machine lives, apart from what the heap counts itself.
std::uint64_t lastingBytes(const Unit& unit) {
  std::uint64_t bytes =
      price::kUnit + unit.source->bytes() + price::kNote * unit.notes.size() +
      price::kLoadedEntry * (std::uint64_t{unit.names.size()} + unit.globals.size() + unit.sites.size());
  for (const Constant& constant : unit.constants) {
    if (const auto* text = std::get_if<std::string>(&constant)) bytes += price::kLoadedString + text->size();
  }
  for (const Function& function : unit.functions) {
    bytes += price::kFunction + price::kLoadedFunction + function.name.size() +
             price::kLoadedInstruction * (function.code.size() + 1) + price::kLocal * function.locals.size() +
             price::kCapture * function.captures.size() +
             price::kOffset * (function.statementStarts.size() + function.swapped.size() +
                               std::uint64_t{3} * function.ownFields.size());
    for (const ParameterInfo& parameter : function.parameters)
      bytes += price::kParameter + parameter.name.size() + parameter.annotation.size();
  }
  return bytes;
}

}  // namespace

Budget Program::room() const { return Budget::under(maxMemory_, bytes_); }

std::vector<Code*> Program::add(Unit unit, const Link& link) {
  verify(unit);
  const std::uint64_t bytes = lastingBytes(unit);
  room().take(bytes + price::kRecord * (std::uint64_t{unit.names.size()} + unit.functions.size()) +
              price::kConstant * unit.constants.size());
  bytes_ += bytes;
  heap_.addCode(bytes);

  LoadedUnit& loaded = units_.emplace_back(LoadedUnit{std::move(unit)});
  const std::size_t known = codes_.size();
  std::vector<Code*> codes;
  try {
    codes = link(loaded, codes_);
    byAddress_[loaded.headers[0]] = &loaded;
  } catch (...) {
    codes_.resize(known);  // The collector and the tier go through them, and these are half made.
    throw;
  }
  return codes;
}

std::set<std::string> Program::memberNames() const {
  std::set<std::string> names;
  for (const LoadedUnit& loaded : units_) {
    for (const SiteInfo& site : loaded.unit.sites) {
      if (site.question == Question::Write || site.question == Question::DefineField ||
          site.question == Question::DefineMethod || site.question == Question::DeclareVariable)
        names.emplace(loaded.unit.names[site.name]);
    }
  }
  return names;
}

void Program::trace(Tracer& tracer) const {
  if (!tracer.isMajor()) return;
  for (const Code& code : codes_) tracer.visit(&heap_.shape(code.closureShape));
}

}  // namespace paralox
