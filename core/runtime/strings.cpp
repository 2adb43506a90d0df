// A string is flat, with its bytes in its cell, or a rope: a node that stands for two strings joined. If `+`
// copied both sides, a loop that builds a string would take quadratic time. So it makes a rope, which is
// flattened once, when its bytes are needed.

#include "paralox/core/runtime/strings.hpp"

#include <utf8proc.h>

#include <algorithm>
#include <cstring>

#include "paralox/core/host/errors.hpp"

namespace paralox {
namespace {

/// Up to this many bytes, copying is cheaper than a rope.
constexpr std::size_t kShortString = 64;

// After its text, a string beyond ASCII keeps the offset of every 32nd code point, so that indexing
// takes constant time. These signposts are filled in when first needed.
constexpr std::size_t kSignpostGap = 32;

std::size_t textEnd(std::size_t bytes) { return (String::kDataOffset + bytes + 3) / 4 * 4; }

std::size_t wordsFor(std::size_t bytes, std::size_t points) {
  const std::size_t signposts = bytes == points ? 0 : points / kSignpostGap;
  return (textEnd(bytes) + signposts * sizeof(std::uint32_t) + sizeof(Value) - 1) / sizeof(Value);
}

bool startsPoint(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80U; }

std::size_t countPoints(std::string_view text) {
  return std::count_if(text.begin(), text.end(), startsPoint);
}

std::size_t skipPoints(std::string_view text, std::size_t offset, std::size_t count) {
  for (; count > 0; --count) {
    for (++offset; offset < text.size() && !startsPoint(text[offset]);) ++offset;
  }
  return offset;
}

std::size_t offsetOf(String* string, std::size_t point) {
  if (string->isAscii()) return point;
  const std::size_t passed = point / kSignpostGap;
  if (passed == 0) return skipPoints(string->view(), 0, point);
  auto* signposts =
      reinterpret_cast<std::uint32_t*>(reinterpret_cast<char*>(string) + textEnd(string->bytes));
  if (signposts[0] == 0) {
    for (std::size_t i = 0, offset = 0; i < string->points / kSignpostGap; ++i) {
      offset = skipPoints(string->view(), offset, kSignpostGap);
      signposts[i] = static_cast<std::uint32_t>(offset);
    }
  }
  return skipPoints(string->view(), signposts[passed - 1], point % kSignpostGap);
}

/// A wide load of text that was just written in pieces must wait for them all, so short text goes by bytes.
inline void copyText(char* to, std::string_view text) {
  constexpr std::size_t kFewBytes = 3;
  if (text.size() > kFewBytes) {
    std::memcpy(to, text.data(), text.size());
  } else if (!text.empty()) {
    to[0] = text.front();
    to[text.size() / 2] = text[text.size() / 2];
    to[text.size() - 1] = text.back();
  }
}

String* sized(Cell* cell, std::size_t bytes, std::size_t points) {
  auto* string = static_cast<String*>(cell);
  string->bytes = static_cast<std::uint32_t>(bytes);
  string->points = static_cast<std::uint32_t>(points);
  return string;
}

utf8proc_ssize_t decode(std::string_view bytes, utf8proc_int32_t& point) {
  return utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(bytes.data()),
                          static_cast<utf8proc_ssize_t>(bytes.size()), &point);
}

}  // namespace

void Strings::checkLength(std::size_t bytes) const {
  if (bytes < Heap::kLargeWords) return;
  heap_.checkRoomFor(bytes);
  if (bytes > kMaxBytes) throw RuntimeError("A string can't be longer than 1 GiB.");
}

[[gnu::always_inline]] inline String* Strings::allocate(std::size_t bytes, std::size_t points) {
  return sized(heap_.allocate<Cell>(Kind::String, wordsFor(bytes, points)), bytes, points);
}

Value Strings::character(char ascii) {
  Value& known = characters_[static_cast<unsigned char>(ascii)];
  if (known.isNil()) known = constant({&ascii, 1});
  return known;
}

void Strings::makeAllCharacters() {
  for (std::size_t code = 0; code < characters_.size(); ++code) character(static_cast<char>(code));
}

Value Strings::make(std::string_view text) {
  if (text.size() == 1) return character(text.front());
  checkLength(text.size());
  String* string = allocate(text.size(), countPoints(text));
  copyText(string->data(), text);
  return Value(string);
}

Value Strings::constant(std::string_view text) {
  if (const auto known = constants_.find(text); known != constants_.end()) return known->second;
  const std::size_t points = countPoints(text);
  Cell* cell = heap_.allocatePermanent(baseShape(Kind::String), Kind::String, wordsFor(text.size(), points));
  String* string = sized(cell, text.size(), points);
  string->flags |= Cell::kInterned;
  text.copy(string->data(), text.size());
  return constants_[string->view()] = Value(string);
}

[[gnu::always_inline]] inline String* Strings::join(String* left, String* right) {
  String* result = allocate(left->bytes + right->bytes, left->points + right->points);
  copyText(result->data(), left->view());
  copyText(result->data() + left->bytes, right->view());
  return result;
}

Value Strings::rope(Value left, Value right, std::uint64_t walked) {
  auto* result = heap_.allocate<Rope>(Kind::Rope);
  result->bytes = left.as<Text>()->bytes + right.as<Text>()->bytes;
  result->points = left.as<Text>()->points + right.as<Text>()->points;
  result->left = left;
  result->right = right;
  result->walked = walked;
  return Value(result);
}

Value Strings::concatenate(Value left, Value right) {
  const auto isShort = [](Value a, Value b) {
    return a.as<Text>()->bytes + b.as<Text>()->bytes <= kShortString;
  };
  if (left.as<Text>()->bytes == 0) return right;
  if (right.as<Text>()->bytes == 0) return left;
  // No rope is short, so short operands are flat.
  if (isShort(left, right)) return Value(join(left.as<String>(), right.as<String>()));
  checkLength(std::size_t{left.as<Text>()->bytes} + right.as<Text>()->bytes);
  // A short piece joins the rope's nearest leaf if it can, or each would cost a node.
  if (String* flatLeft = flatAlready(left)) {
    left = Value(flatLeft);
  } else if (const Rope* grown = left.as<Rope>(); isShort(grown->right, right)) {
    return rope(grown->left, Value(join(grown->right.as<String>(), right.as<String>())), grown->walked);
  }
  if (String* flatRight = flatAlready(right)) {
    right = Value(flatRight);
  } else if (const Rope* grown = right.as<Rope>(); isShort(left, grown->left)) {
    return rope(Value(join(left.as<String>(), grown->left.as<String>())), grown->right, grown->walked);
  }
  const auto walked = [](Value part) { return part.as()->kind == Kind::Rope ? part.as<Rope>()->walked : 0; };
  return rope(left, right, std::max(walked(left), walked(right)));
}

String* Strings::flatten(Rope* rope) {
  if (rope->right.isNil()) return rope->left.as<String>();
  String* result = allocate(rope->bytes, rope->points);
  char* end = result->data() + result->bytes;
  std::vector<Value> pending;
  for (Value next(rope);;) {
    if (String* leaf = flatAlready(next)) {
      std::memcpy(end -= leaf->bytes, leaf->data(), leaf->bytes);
      if (pending.empty()) break;
      next = pending.back();
      pending.pop_back();
    } else {
      pending.push_back(next.as<Rope>()->left);
      next = next.as<Rope>()->right;
    }
  }
  heap_.store(rope, rope->left, Value(result));
  rope->right = Value::nil();
  return result;
}

/// A flat string that holds the range, which is made relative to it. A rope is flattened only once walking
/// it has cost as much, or a loop that grows a string and looks at it would copy it every turn.
String* Strings::leafWith(Value text, std::size_t& from, std::size_t& to) {
  if (String* whole = flatAlready(text)) return whole;
  auto* root = text.as<Rope>();
  std::size_t skipped = 0;
  for (Value part = text; ++root->walked < root->bytes / kShortString;) {
    if (String* leaf = flatAlready(part)) {
      from -= skipped;
      to -= skipped;
      return leaf;
    }
    const Rope& node = *part.as<Rope>();
    const std::size_t middle = skipped + node.left.as<Text>()->points;
    if (from < middle && to > middle) break;
    part = from < middle ? node.left : node.right;
    if (from >= middle) skipped = middle;
  }
  return flatten(root);
}

Value Strings::slice(Value text, std::size_t from, std::size_t to) {
  String* whole = leafWith(text, from, to);
  const std::size_t start = offsetOf(whole, from);
  const std::size_t bytes = offsetOf(whole, to) - start;
  if (bytes == 1) return character(whole->data()[start]);
  String* part = allocate(bytes, to - from);
  copyText(part->data(), {whole->data() + start, bytes});
  return Value(part);
}

bool Strings::sameText(Value left, Value right) {
  return left.as<Text>()->bytes == right.as<Text>()->bytes && view(left) == view(right);
}

std::uint32_t Strings::hash(Value text) {
  String* string = flat(text);
  if (string->hash == 0)
    string->hash = static_cast<std::uint32_t>(std::hash<std::string_view>{}(string->view()));
  return string->hash;
}

std::pair<char32_t, std::size_t> firstPoint(std::string_view text) {
  utf8proc_int32_t point = 0;
  const utf8proc_ssize_t size = decode(text, point);
  return {point, size};
}

std::string encodePoint(char32_t point) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(),
          bytes.begin() + utf8proc_encode_char(static_cast<utf8proc_int32_t>(point), bytes.data())};
}

bool isValidUtf8(std::string_view bytes) {
  for (utf8proc_int32_t point = 0; !bytes.empty();) {
    const utf8proc_ssize_t size = decode(bytes, point);
    if (size < 0) return false;
    bytes.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

}  // namespace paralox
