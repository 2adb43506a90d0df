paralox_library(paralox_bytecode FOLDER core
  SOURCES support/suggestion.cpp bytecode/disassembler.cpp bytecode/verifier.cpp
  USES Boost::headers fmt::fmt-header-only tsl::robin_map)

paralox_library(paralox_compiler FOLDER core
  SOURCES syntax/lexer.cpp syntax/source.cpp syntax/tree_builder.cpp
          syntax/grammar/parse_expressions.cpp syntax/grammar/parse_functions.cpp
          syntax/grammar/parse_statements.cpp syntax/grammar/parser.cpp syntax/grammar/recovery.cpp
          syntax/notes/braces.cpp syntax/notes/habit_table.cpp syntax/notes/habits.cpp syntax/notes/layout.cpp
          syntax/notes/names.cpp
          syntax/notes/notes.cpp syntax/notes/punctuation.cpp syntax/notes/words.cpp
          imports/imports.cpp
          binding/closures.cpp binding/resolution.cpp binding/resolver.cpp binding/scopes.cpp
          binding/hoisting.cpp binding/scopes_types.cpp binding/scopes_wide.cpp
          binding/choices.cpp binding/outline.cpp binding/scopes_chosen.cpp
          compiler/compile.cpp compiler/compile_conditions.cpp compiler/compile_declarations.cpp
          compiler/compile_expressions.cpp compiler/compile_look_ups.cpp compiler/compile_loops.cpp
          compiler/compile_members.cpp compiler/compile_notes.cpp compiler/compile_operators.cpp
          compiler/compile_statements.cpp compiler/compile_types.cpp compiler/compile_variables.cpp
  USES paralox_bytecode paralox::utf8proc paralox::double-conversion)

# The machine does not link the compiler: it runs any unit that the verifier passes.
paralox_library(paralox_vm FOLDER core
  SOURCES host/failure.cpp
          heap/collector.cpp heap/heap.cpp
          runtime/display.cpp runtime/hierarchy.cpp runtime/lists.cpp runtime/maps.cpp runtime/objects.cpp
          runtime/shape.cpp runtime/strings.cpp
          code/builtin.cpp code/globals.cpp code/program.cpp
          state/frames.cpp state/generics.cpp state/host_values.cpp state/program_state.cpp state/sizing.cpp
          state/stack.cpp state/switches.cpp
          library/closure_table.cpp library/loaded_library.cpp library/marshal.cpp
          model/adoption.cpp model/order.cpp model/plan.cpp model/query.cpp model/query_forwarding.cpp model/query_members.cpp
          model/query_places.cpp model/query_values.cpp
          dispatch/caches.cpp dispatch/quicken.cpp dispatch/recipe.cpp dispatch/shortcuts.cpp
          dispatch/flatten.cpp dispatch/sequence.cpp dispatch/site.cpp
          vm/hints/foreign_names.cpp vm/hints/hints.cpp vm/hints/member_hints.cpp vm/hints/member_list.cpp
          vm/hints/operands.cpp vm/hints/operator_hints.cpp vm/hints/scope_hints.cpp
          vm/calls.cpp vm/forwarders.cpp vm/linker.cpp vm/machine.cpp vm/members.cpp
          vm/operators.cpp vm/outline.cpp vm/routines.cpp vm/sequences.cpp vm/words.cpp
          builtins/builtins.cpp builtins/collections.cpp builtins/control.cpp builtins/host_functions.cpp
          builtins/library.cpp builtins/math.cpp builtins/objects.cpp builtins/system.cpp builtins/text.cpp
          builtins/sorting.cpp vm/lox_builtins.cpp
          inspect/costs.cpp inspect/describer.cpp inspect/event_reporter.cpp inspect/look_up_events.cpp
          inspect/snapshot.cpp
          interpreter/interpreter.cpp interpreter/runs.cpp interpreter/single_step.cpp
          interpreter/slow/collections.cpp interpreter/slow/functions.cpp interpreter/slow/look_ups.cpp
          interpreter/slow/operators.cpp interpreter/slow/statements.cpp
  USES paralox_bytecode paralox::utf8proc paralox::double-conversion)

# Fused multiply-add would change results. The rest keeps handlers free of frames and of vector shuffles.
target_compile_options(paralox_vm PRIVATE -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
set_source_files_properties(interpreter/interpreter.cpp PROPERTIES COMPILE_OPTIONS
  "-foptimize-sibling-calls;-fno-stack-protector;-fno-tree-vectorize;-fno-tree-slp-vectorize")
paralox_vouch_for_tail_calls(interpreter/interpreter.cpp)
# It inlines all that it can see. In one batch with the slow paths that takes minutes.
set_source_files_properties(interpreter/single_step.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

option(PARALOX_NATIVE "Compile hot code to machine code, on x86-64" ON)
# The folder in native/ that has this processor's backend, if any does.
set(backend "")
if(PARALOX_NATIVE AND UNIX AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$")
    set(backend x64)
  endif()
endif()
if(backend)
  file(GLOB native_sources CONFIGURE_DEPENDS native/ir/*.cpp native/runtime/*.cpp native/translate/*.cpp
       native/backend/*.cpp native/${backend}/*.cpp)
  paralox_library(paralox_native FOLDER core
    SOURCES ${native_sources} native/dependent_code.cpp native/native_tier.cpp native/report.cpp USES paralox_vm)
  set_target_properties(paralox_native PROPERTIES PARALOX_BACKEND ${backend})
  include(native/${backend}/backend.cmake)
  target_compile_options(paralox_native PRIVATE -ffp-contract=off -fno-strict-aliasing)
else()
  paralox_library(paralox_native FOLDER core SOURCES native/absent.cpp USES paralox_vm)
endif()

paralox_library(paralox_specializer FOLDER core
  SOURCES specializer/residual.cpp specializer/specialize.cpp specializer/walk.cpp specializer/walk_calls.cpp
          specializer/walk_cells.cpp specializer/walk_folds.cpp specializer/walk_merges.cpp
  USES paralox_vm)
target_compile_options(paralox_specializer PRIVATE -ffp-contract=off -fno-strict-aliasing)

paralox_library(paralox_core FOLDER core SOURCES compiler/explanation.cpp engine.cpp session.cpp sandbox.cpp
  USES paralox_compiler paralox_native paralox_specializer)
