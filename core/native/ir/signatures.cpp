// What each operation takes and gives. A backend picks its instructions by these representations and checks
// none of them, so a double in place of a `Value` would be read from the wrong register.

#include "paralox/core/native/ir/signatures.hpp"

#include <algorithm>

namespace paralox::native {
namespace {

using Reps = unsigned;

constexpr Reps repSet(Rep rep) { return 1U << static_cast<unsigned>(rep); }

constexpr Reps kNoRep = repSet(Rep::None);
constexpr Reps kTaggedRep = repSet(Rep::Tagged);
constexpr Reps kIntRep = repSet(Rep::Int);
constexpr Reps kRawRep = repSet(Rep::Raw);
constexpr Reps kDoubleRep = repSet(Rep::Double);
/// A frame or a closure holds addresses among its values, so either may stand for the other.
constexpr Reps kWide = kTaggedRep | kRawRep;
constexpr Reps kWhole = kIntRep | kRawRep;
constexpr Reps kNumeric = kIntRep | kDoubleRep;
/// Those whose bits are a `Value` as they stand.
constexpr Reps kStorable = kWide | kDoubleRep;
constexpr Reps kEveryRep = kStorable | kIntRep;

struct Signature {
  std::string_view name;
  Reps result = kNoRep;
  std::array<Reps, 3> required = {};
  Reps optional = 0;  ///< Of each operand that follows those.
  std::size_t mostOptional = 0;
  bool hasExit = false;
};

constexpr Signature leaving(Signature signature) { return signature.hasExit = true, signature; }

constexpr Signature signatureOf(Ir op) {
  switch (op) {
    case Ir::Constant: return {"Constant", kEveryRep};
    case Ir::FrameAddress: return {"FrameAddress", kRawRep};
    case Ir::Virtual: return {"Virtual", kTaggedRep};
    case Ir::Phi: return {"Phi", kEveryRep, {}, kEveryRep, SIZE_MAX};
    case Ir::LoadSlot: return {"LoadSlot", kTaggedRep | kDoubleRep};
    case Ir::Load: return {"Load", kWide | kIntRep, {kWide}, kIntRep, 1};
    case Ir::Untag: return {"Untag", kRawRep, {kTaggedRep}};
    case Ir::BitsOf: return {"BitsOf", kTaggedRep, {kDoubleRep}};
    case Ir::DoubleOf: return {"DoubleOf", kDoubleRep, {kTaggedRep}};
    case Ir::IntToDouble: return {"IntToDouble", kDoubleRep, {kWhole}};
    case Ir::Truncate: return {"Truncate", kWhole, {kDoubleRep}};
    case Ir::Add: return {"Add", kDoubleRep, {kDoubleRep, kDoubleRep}};
    case Ir::Subtract: return {"Subtract", kDoubleRep, {kDoubleRep, kDoubleRep}};
    case Ir::Multiply: return {"Multiply", kDoubleRep, {kDoubleRep, kDoubleRep}};
    case Ir::Divide: return {"Divide", kDoubleRep, {kDoubleRep, kDoubleRep}};
    case Ir::Min: return {"Min", kNumeric, {kNumeric, kNumeric}};
    case Ir::Max: return {"Max", kNumeric, {kNumeric, kNumeric}};
    case Ir::Negate: return {"Negate", kDoubleRep, {kDoubleRep}};
    case Ir::Abs: return {"Abs", kDoubleRep, {kDoubleRep}};
    case Ir::Sqrt: return {"Sqrt", kDoubleRep, {kDoubleRep}};
    case Ir::Floor: return {"Floor", kDoubleRep, {kDoubleRep}};
    case Ir::Ceil: return {"Ceil", kDoubleRep, {kDoubleRep}};
    case Ir::Advance: return {"Advance", kRawRep, {kRawRep}};
    case Ir::Offset: return {"Offset", kIntRep, {kIntRep}};
    case Ir::ShiftRight: return {"ShiftRight", kIntRep, {kIntRep}};
    case Ir::Modulo: return {"Modulo", kWhole, {kWhole, kWhole}};
    case Ir::BitAnd: return {"BitAnd", kWhole, {kWhole, kWhole}};
    case Ir::BitOr: return {"BitOr", kWhole, {kWhole, kWhole}};
    case Ir::BitXor: return {"BitXor", kWhole, {kWhole, kWhole}};
    case Ir::Test: return {"Test", kTaggedRep, {kEveryRep}, kEveryRep, 1};
    case Ir::ShapeOf: return {"ShapeOf", kIntRep, {kTaggedRep}};
    case Ir::KindOf: return {"KindOf", kIntRep, {kTaggedRep}};
    case Ir::Combine: return {"Combine", kIntRep, {kIntRep, kIntRep}};
    case Ir::Probe: return {"Probe", kRawRep, {kIntRep}, kIntRep, SIZE_MAX};
    case Ir::Flat: return {"Flat", kTaggedRep, {kTaggedRep}};
    case Ir::FrameBelow: return {"FrameBelow", kRawRep, {kRawRep, kWide}};
    case Ir::FrameDistance: return {"FrameDistance", kRawRep, {kRawRep, kRawRep}};
    case Ir::Allocate: return {"Allocate", kTaggedRep};
    case Ir::IntAdd: return leaving({"IntAdd", kIntRep, {kIntRep, kIntRep}});
    case Ir::IntSubtract: return leaving({"IntSubtract", kIntRep, {kIntRep, kIntRep}});
    case Ir::IntMultiply: return leaving({"IntMultiply", kIntRep, {kIntRep, kIntRep}});
    case Ir::StoreSlot: return {"StoreSlot", kNoRep, {kStorable}};
    case Ir::Store: return {"Store", kNoRep, {kWide, kEveryRep}, kIntRep, 1};
    case Ir::Barrier: return {"Barrier", kNoRep, {kWide, kWide, kTaggedRep}, kIntRep, 1};
    case Ir::Count: return {"Count", kNoRep, {kRawRep}};
    case Ir::Prefetch: return {"Prefetch", kNoRep, {kTaggedRep}};
    case Ir::Guard: return leaving({"Guard", kNoRep, {kEveryRep}, kEveryRep, 1});
    case Ir::Spend: return leaving({"Spend"});
    case Ir::CheckStack: return leaving({"CheckStack"});
    case Ir::Helper: return leaving({"Helper", kTaggedRep, {}, kStorable, kMostHelperArguments});
    case Ir::Call: return {"Call", kTaggedRep, {kRawRep}};
    case Ir::Interpret: return {"Interpret", kNoRep, {kRawRep}};
    case Ir::Jump: return {"Jump"};
    case Ir::Branch: return {"Branch", kNoRep, {kEveryRep}, kEveryRep, 1};
    case Ir::Switch: return {"Switch", kNoRep, {kIntRep}};
    case Ir::Return: return {"Return", kNoRep, {kTaggedRep}};
    case Ir::Exit: return leaving({"Exit"});
  }
  return {};
}

bool hasRep(const Node* node, Reps reps) { return (repSet(node->rep) & reps) != 0; }
bool areAlike(const Node* one, const Node* other) {
  return one->rep == other->rep || (hasRep(one, kWide) && hasRep(other, kWide));
}

bool suitsItsTest(const Node& node) {
  const Node* left = node.in.front();
  const Node* right = node.in.back();
  if (node.in.size() != (node.test == Test::Truthy ? 1U : 2U)) return false;
  switch (node.test) {
    case Test::Truthy: return hasRep(left, kTaggedRep);
    case Test::Equal: return hasRep(left, kDoubleRep) && hasRep(right, kDoubleRep);
    case Test::Less:
    case Test::LessEqual: return left->rep == right->rep && !hasRep(left, kTaggedRep);
    case Test::HasBits: return hasRep(left, kIntRep) && hasRep(right, kIntRep) && right->isConstant();
    case Test::Below: return !hasRep(left, kDoubleRep) && (areAlike(left, right) || hasRep(right, kIntRep));
    case Test::Same: return !hasRep(left, kDoubleRep) && areAlike(left, right);
  }
  return false;
}

/// An index is added only to an address that has been untagged, and only an Int is narrower than a word.
bool suitsItsPlace(const Node& node, const Node& value, bool hasIndex) {
  return (!hasIndex || hasRep(node.in.front(), kRawRep)) &&
         hasRep(&value, kIntRep) == (node.width < sizeof(Value));
}

/// The rules that tie one operand to another, or to the result.
bool agreesWithItself(const Node& node) {
  switch (node.op) {
    case Ir::Phi:
    case Ir::Min:
    case Ir::Max:
      return std::all_of(node.in.begin(), node.in.end(),
                         [&](const Node* input) { return areAlike(input, &node); });
    case Ir::Test:
    case Ir::Guard:
    case Ir::Branch: return suitsItsTest(node);
    case Ir::Load: return suitsItsPlace(node, node, node.in.size() > 1);
    case Ir::Store: return suitsItsPlace(node, *node.in[1], node.in.size() > 2);
    default: return true;
  }
}

}  // namespace

std::string_view nameOf(Ir op) { return signatureOf(op).name; }

std::string_view faultInSignature(const Node& node) {
  const Signature signature = signatureOf(node.op);
  const auto required = static_cast<std::size_t>(std::count_if(
      signature.required.begin(), signature.required.end(), [](Reps reps) { return reps != 0; }));
  if (node.in.size() < required || node.in.size() - required > signature.mostOptional)
    return "has the wrong number of operands";
  for (std::size_t i = 0; i < node.in.size(); ++i) {
    if (node.in[i] == nullptr) return "lacks an operand";
    if (node.in[i]->op == Ir::Virtual) return "uses a cell that was not allocated";
    if (!hasRep(node.in[i], i < required ? signature.required[i] : signature.optional))
      return "has an operand in the wrong representation";
  }
  if (!hasRep(&node, signature.result)) return "has its result in the wrong representation";
  if (!agreesWithItself(node)) return "mixes representations";
  if (hasRep(&node, kNumeric) && !isWithin(node.sorts, node.rep == Rep::Int ? kInt : kNumber))
    return "claims sorts that its representation can't hold";
  if (signature.hasExit != (node.exit != nullptr))
    return signature.hasExit ? "lacks an exit" : "can't have an exit";
  return {};
}

}  // namespace paralox::native
