#include "paralox/core/runtime/display.hpp"

#include <double-conversion/double-conversion.h>
#include <fmt/format.h>

#include <array>
#include <cmath>
#include <unordered_set>

#include "paralox/core/runtime/maps.hpp"

namespace paralox {
namespace {

bool isCollection(Value value) { return kindOf(value) == Kind::List || kindOf(value) == Kind::Map; }

/// A list or map that is being written.
struct Open {
  Cell* cell;
  std::span<Value> left;
  std::size_t written = 0;

  [[nodiscard]] bool isMap() const { return cell->kind == Kind::Map; }
  [[nodiscard]] bool expectsValue() const { return isMap() && written % 2 == 1; }
};

}  // namespace

void appendNumber(std::string& out, double number) {
  constexpr double kExactIntegers = 1e15;
  if (number != 0 && std::abs(number) < kExactIntegers &&
      static_cast<double>(static_cast<std::int64_t>(number)) == number) {
    const fmt::format_int digits(static_cast<std::int64_t>(number));
    out.append(digits.data(), digits.size());
    return;
  }
  // JavaScript's rules, with the sign of zero kept and C's names for the rest.
  using double_conversion::DoubleToStringConverter;
  const DoubleToStringConverter converter(DoubleToStringConverter::EMIT_POSITIVE_EXPONENT_SIGN, "inf", "nan",
                                          'e', -6, 21, 0, 0);
  std::array<char, 32> buffer{};
  double_conversion::StringBuilder builder(buffer.data(), static_cast<int>(buffer.size()));
  converter.ToShortest(number, &builder);
  out += builder.Finalize();
}

std::string Display::text(Value value, bool quoted) {
  std::string out;
  append(out, value, quoted);
  return out;
}

std::string Display::typeName(const Shape& shape) {
  const Name* name = hierarchy_.typeName(shape);
  return name != nullptr ? name->text : "object";
}

void Display::append(std::string& out, Value value, bool quoted) {
  if (!isCollection(value)) return appendAtom(out, value, quoted);
  std::vector<Open> stack;
  std::unordered_set<const Cell*> open;
  constexpr std::size_t kBatch = 1024;
  std::size_t items = 0;
  const auto count = [&] {
    if (++items % kBatch == 0) spendOn_(kBatch);
  };
  const auto start = [&](Value item) {
    count();
    if (!isCollection(item)) {
      const std::size_t before = out.size();
      appendAtom(out, item, true);
      return spendOn_(out.size() - before);
    }
    const bool isMap = item.as()->kind == Kind::Map;
    if (!open.insert(item.as()).second) {
      out += isMap ? "{...}" : "[...]";
      return;
    }
    out += isMap ? '{' : '[';
    stack.push_back({item.as(), isMap ? Maps::entries(item.as<Map>()) : item.as<List>()->view()});
  };
  for (start(value); !stack.empty(); strings_.checkLength(out.size())) {
    Open& top = stack.back();
    if (top.left.empty()) {
      out += top.isMap() ? '}' : ']';
      open.erase(top.cell);
      stack.pop_back();
    } else if (top.left.front().isUnset()) {
      count();
      top.left = top.left.subspan(2);
    } else {
      if (top.written > 0) out += top.expectsValue() ? ": " : ", ";
      ++top.written;
      start(std::exchange(top.left, top.left.subspan(1)).front());
    }
  }
}

void Display::appendFunction(std::string& out, Value value) {
  value = namedPartOf(value);
  const std::string& name = shapeOf(heap_, value).name->text;
  if (value.as()->kind == Kind::Native) {
    out += "<native fn>";
  } else {
    out += name.empty() ? "<fn>" : "<fn " + name + ">";
  }
}

void Display::appendAtom(std::string& out, Value value, bool quoted) {
  const Kind kind = kindOf(value);
  if (kind == Kind::Number) return appendNumber(out, value.number());
  if (isFunction(kind)) return appendFunction(out, value);
  const Shape& shape = shapeOf(heap_, value);
  if (isText(value)) {
    const char* quote = quoted ? "\"" : "";
    out.append(quote).append(strings_.view(value)).append(quote);
  } else if (kind == Kind::Nil) {
    out += "nil";
  } else if (kind == Kind::Bool) {
    out += value.isTruthy() ? "true" : "false";
  } else if (kind == Kind::Word) {
    out.append("#").append(value.as<Word>()->name->text);
  } else if (shape.type != nullptr && shape.type->name != nullptr) {
    out += shape.type->name->text;
  } else if (const auto text = describeObject ? describeObject(value) : std::nullopt) {
    out += *text;
  } else {
    const Name* ancestor = hierarchy_.typeName(shape);
    out += ancestor != nullptr ? ancestor->text + " instance" : "object";
  }
}

}  // namespace paralox
