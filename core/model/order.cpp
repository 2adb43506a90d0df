#include "paralox/core/model/order.hpp"
#include "paralox/core/runtime/shape_tree.hpp"

namespace paralox {

Holder Order::holderOf(const Type& ancestor) const {
  return {shapeOf(*heap_, ancestor.object), ancestor.object, Holder::kConstant, reporter_};
}

}  // namespace paralox
