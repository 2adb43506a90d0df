#include "paralox/scripted/variables/variable_hooks.hpp"

#include <array>

#include "paralox/scripted/variables/outline_mirrors.hpp"

namespace paralox::scripted {
namespace {

template <HostValue (OutlineMirrors::*kMethod)(Given)>
HostValue onOutline(Subject& subject, Given arguments) {
  return (as<OutlineMirrors>(subject).*kMethod)(arguments);
}

constexpr std::array kVariableHooks{&kResolve, &kLifetime, &kCapture};

constexpr std::array kVariablePrimitives{
    Primitive{"_mentionFacts", 1, onOutline<&OutlineMirrors::mentionFacts>},
    Primitive{"_mentionIsBefore", 2, onOutline<&OutlineMirrors::isBefore>},
    Primitive{"_mentionIsInside", 2, onOutline<&OutlineMirrors::isInside>},
    Primitive{"_mentionIsBuiltIn", 1, onOutline<&OutlineMirrors::isBuiltIn>},
    Primitive{"_mentionBecause", 2, onOutline<&OutlineMirrors::because>},
    Primitive{"_outlineScopeFacts", 1, onOutline<&OutlineMirrors::scopeFacts>},
    Primitive{"_captureFacts", 0, onOutline<&OutlineMirrors::captureFacts>},
    Primitive{"_mentionsInScope", 4, onOutline<&OutlineMirrors::selectInScope>},
    Primitive{"_mentionsOfCaptured", 1, onOutline<&OutlineMirrors::selectOfCaptured>},
    Primitive{"_mentionsBefore", 2, onOutline<&OutlineMirrors::selectBefore>},
    Primitive{"_mentionsCount", 1, onOutline<&OutlineMirrors::count>},
    Primitive{"_mentionsFirst", 1, onOutline<&OutlineMirrors::first>},
    Primitive{"_mentionsLast", 1, onOutline<&OutlineMirrors::last>},
    Primitive{"_mentionsAll", 1, onOutline<&OutlineMirrors::all>},
};

}  // namespace

HookFamily variableHooks() {
  constexpr std::string_view kPrelude =
#include "variables_prelude.inc"
      ;
  return {kVariableHooks, kVariablePrimitives, kPrelude};
}

}  // namespace paralox::scripted
