#include "paralox/scripted/objects/object_hooks.hpp"

#include <array>

#include "paralox/scripted/objects/ancestors.hpp"
#include "paralox/scripted/objects/mirrors.hpp"

namespace paralox::scripted {
namespace {

template <HostValue (Mirrors::*kMethod)(Given)>
HostValue onMirrors(Subject& subject, Given arguments) {
  return (as<Mirrors>(subject).*kMethod)(arguments);
}

constexpr std::array kObjectHooks{&kOrder,     &kLookup,  &kNext,    &kChoose, &kBind,    &kWrite,  &kDefine,
                                  &kConstruct, &kMissing, &kReflect, &kCall,   &kDeclare, &kInherit};

constexpr std::array kObjectPrimitives{
    Primitive{"_lines", 0, [](Subject& subject, Given) { return as<AncestorMirrors>(subject).lines(); }},
    Primitive{"_ancestorName", 1,
              [](Subject& subject, Given a) { return as<AncestorMirrors>(subject).name(a[0]); }},
    Primitive{"_question", 0, onMirrors<&Mirrors::question>},
    Primitive{"_found", 0, onMirrors<&Mirrors::member>},
    Primitive{"_argument", 1, onMirrors<&Mirrors::argument>},
    Primitive{"_declaredTypeOf", 1, onMirrors<&Mirrors::declaredType>},
    Primitive{"_home", 0, onMirrors<&Mirrors::home>},
    Primitive{"_caller", 0, onMirrors<&Mirrors::caller>},
    Primitive{"_classOfBody", 1, onMirrors<&Mirrors::classOf>},
    Primitive{"_holdsKind", 2, onMirrors<&Mirrors::holds>},
    Primitive{"_globalNamed", 1, onMirrors<&Mirrors::global>},
    Primitive{"_switchedOn", 1, onMirrors<&Mirrors::switchedOn>},
    Primitive{"_answerBelow", 0, onMirrors<&Mirrors::answerBelow>},
    Primitive{"_proceeding", 0, onMirrors<&Mirrors::proceeding>},
    Primitive{"_because", 2, onMirrors<&Mirrors::because>},
    Primitive{"_describe", 1, onMirrors<&Mirrors::facts>},
    Primitive{"_typeName", 1, onMirrors<&Mirrors::typeName>},
    Primitive{"_order", 1, onMirrors<&Mirrors::order>},
    Primitive{"_parents", 1, onMirrors<&Mirrors::parents>},
    Primitive{"_distance", 2, onMirrors<&Mirrors::distance>},
    Primitive{"_items", 1, onMirrors<&Mirrors::items>},
    Primitive{"_valueIn", 1, onMirrors<&Mirrors::valueIn>},
    Primitive{"_plain", 1, onMirrors<&Mirrors::plain>},
    Primitive{"_placeOf", 1, onMirrors<&Mirrors::place>},
    Primitive{"_callingWith", 2, onMirrors<&Mirrors::calling>},
    Primitive{"_slots", 2, onMirrors<&Mirrors::slots>},
    Primitive{"_slotsAlong", 3, onMirrors<&Mirrors::slotsAlong>},
    Primitive{"_rivals", 1, onMirrors<&Mirrors::rivals>},
    Primitive{"_declarationsIn", 2, onMirrors<&Mirrors::declarations>},
    Primitive{"_holderOf", 1, onMirrors<&Mirrors::holder>},
    Primitive{"_modifiersOf", 1, onMirrors<&Mirrors::modifiers>},
    Primitive{"_annotationOf", 1, onMirrors<&Mirrors::annotation>},
    Primitive{"_parameters", 1, onMirrors<&Mirrors::parameters>},
    Primitive{"_candidates", 3, onMirrors<&Mirrors::candidates>},
};

}  // namespace

HookFamily objectHooks() {
  return {
      kObjectHooks,
      kObjectPrimitives,
#include "objects_prelude.inc"
  };
}

}  // namespace paralox::scripted
