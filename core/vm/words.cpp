#include "paralox/core/vm/words.hpp"

#include <algorithm>

#include "paralox/core/vm/calls.hpp"

namespace paralox {
namespace {

/// The values between this word and the next.
std::span<Value> argumentsAfter(std::span<Value> block, std::size_t word) {
  const std::span<Value> rest = block.subspan(word + 1);
  const auto count = static_cast<std::size_t>(std::find_if(rest.begin(), rest.end(), isWord) - rest.begin());
  checkArgumentCount(count);
  return rest.first(count);
}

/// A word's binding is a site, whose guards are the check that the binding still holds.
Site& bindingOf(Machine& machine, Word& word, std::size_t argumentCount) {
  if (word.binding == nullptr || word.binding->info.argumentCount != argumentCount) [[unlikely]] {
    word.binding = &machine.caches.siteForWord(*word.name, static_cast<std::uint16_t>(argumentCount));
  }
  return *word.binding;
}

}  // namespace

void bindWords(Machine& machine, List* block, Value context) {
  const std::span<Value> items = block->view();
  machine.spendOn(items.size());
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (!isWord(items[i])) continue;
    auto* word = items[i].as<Word>();
    machine.heap.store(word, word->context, context);
    if (word->name->pinned) bindingOf(machine, *word, argumentsAfter(items, i).size());
  }
}

bool performNext(Machine& machine, Value* window) {
  Value* frame = machine.fp;
  const std::span<Value> block = frame[kBlockRegister].as<List>()->view();
  const Value context = frame[kContextRegister];
  std::size_t at = frame[kPositionRegister].bits();
  if (at == 0 && !block.empty() && !isWord(block.front()))
    throw RuntimeError("A block must start with a word.");
  // After an edit the position may be among the arguments of a command that has run.
  while (at < block.size() && !isWord(block[at])) ++at;
  if (at >= block.size()) return false;

  Word& word = *block[at].as<Word>();
  const std::span<Value> arguments = argumentsAfter(block, at);
  window[kReceiverSlot] = context;
  for (std::size_t i = 0; i < arguments.size(); ++i) window[kFirstArgument + i] = arguments[i];
  if (machine.reporter) machine.reporter->sendsWord(*word.name, window, arguments.size());
  if (machine.words == WordBinding::Definition && !word.context.is(context) &&
      (word.context.isUnset() || !machine.strings.equal(word.context, context))) {
    if (machine.reporter) machine.reporter->because("words", "only bind() gives a word a meaning");
    throw RuntimeError("Word '" + word.name->text + "' is not bound.");
  }
  frame[kPositionRegister] = Value::fromBits(at + 1 + arguments.size());
  if (!word.name->pinned) {
    // No code has this name, so it may be of any length, and a lasting site would keep it for ever.
    machine.spendOn(word.name->text.size());
    Site once({.question = Question::Send, .argumentCount = static_cast<std::uint16_t>(arguments.size())},
              *word.name);
    sendAfresh(machine, once, window);
    return true;
  }
  Site& site = bindingOf(machine, word, arguments.size());
  ++site.lookUps.count;
  if (machine.words == WordBinding::Late) {
    sendAfresh(machine, site, window);
  } else {
    send(machine, site, window);
  }
  return true;
}

}  // namespace paralox
