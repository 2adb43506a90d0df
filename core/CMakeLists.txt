paralox_library(paralox_bytecode FOLDER core
  SOURCES bytecode/disassembler.cpp bytecode/verifier.cpp
  USES Boost::headers fmt::fmt-header-only tsl::robin_map)

paralox_library(paralox_compiler FOLDER core
  SOURCES syntax/lexer.cpp syntax/parse_expressions.cpp syntax/parse_statements.cpp syntax/parser.cpp
          syntax/source.cpp syntax/tree_builder.cpp
          binding/closures.cpp binding/resolution.cpp binding/resolver.cpp binding/scopes.cpp
          bytecode/compile.cpp bytecode/compile_conditions.cpp bytecode/compile_declarations.cpp
          bytecode/compile_expressions.cpp bytecode/compile_notes.cpp bytecode/compile_statements.cpp
          bytecode/compile_variables.cpp
  USES paralox_bytecode paralox::utf8proc paralox::double-conversion)

# The machine does not link the compiler: it runs any unit that the verifier passes.
paralox_library(paralox_vm FOLDER core
  SOURCES suggestion.cpp
          observe/costs.cpp observe/describe.cpp observe/snapshot.cpp observe/witness.cpp
          runtime/collector.cpp runtime/display.cpp runtime/heap.cpp runtime/hierarchy.cpp runtime/lists.cpp
          runtime/maps.cpp runtime/objects.cpp runtime/shape.cpp runtime/strings.cpp
          vm/builtin.cpp vm/caches.cpp vm/calls.cpp vm/closure_table.cpp vm/failure.cpp vm/frames.cpp vm/generics.cpp
          vm/globals.cpp vm/hints.cpp vm/host_functions.cpp vm/library.cpp vm/linker.cpp vm/parcel.cpp vm/query_values.cpp
          vm/interpreter.cpp vm/machine.cpp vm/members.cpp vm/plan.cpp vm/program.cpp vm/query.cpp
          vm/quicken.cpp vm/recipe.cpp vm/routines.cpp vm/runs.cpp vm/shortcuts.cpp vm/single_step.cpp vm/site.cpp vm/sizing.cpp
          vm/slow_paths.cpp vm/stack.cpp vm/words.cpp
          vm/builtins/collections.cpp vm/builtins/control.cpp vm/builtins/math.cpp vm/builtins/objects.cpp
          vm/builtins/system.cpp vm/builtins/text.cpp
  USES paralox_bytecode paralox::utf8proc paralox::double-conversion)

# Fused multiply-add would change results. The rest keeps handlers free of frames and of vector shuffles.
target_compile_options(paralox_vm PRIVATE -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
set_source_files_properties(vm/interpreter.cpp PROPERTIES COMPILE_OPTIONS
  "-foptimize-sibling-calls;-fno-stack-protector;-fno-tree-vectorize;-fno-tree-slp-vectorize")
paralox_vouch_for_tail_calls(vm/interpreter.cpp)

option(PARALOX_NATIVE "Compile hot code to machine code, on x86-64" ON)
if(PARALOX_NATIVE AND UNIX AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  paralox_library(paralox_native FOLDER core
    SOURCES native/builder.cpp native/builder_memory.cpp native/builder_paths.cpp native/outline.cpp
            native/translate.cpp native/translate_builtins.cpp native/translate_calls.cpp
            native/translate_collections.cpp native/translate_dispatch.cpp native/translate_loops.cpp native/translate_operators.cpp
            native/translate_plans.cpp native/translate_variables.cpp
            native/allocator.cpp native/code_space.cpp native/emit.cpp native/emit_operations.cpp
            native/exits.cpp native/glue.cpp native/helpers.cpp native/native_tier.cpp native/report.cpp
    USES paralox_vm)
  find_path(PARALOX_INCLUDE_xbyak xbyak/xbyak.h)
  if(NOT PARALOX_INCLUDE_xbyak)
    message(FATAL_ERROR "Xbyak is missing. Install it, or build the interpreter alone with -DPARALOX_NATIVE=OFF.")
  endif()
  target_include_directories(paralox_native SYSTEM PRIVATE "${PARALOX_INCLUDE_xbyak}")
  target_compile_options(paralox_native PRIVATE -ffp-contract=off -fno-strict-aliasing)
else()
  paralox_library(paralox_native FOLDER core SOURCES native/absent.cpp USES paralox_vm)
endif()

paralox_library(paralox_core FOLDER core SOURCES explanation.cpp session.cpp stage.cpp USES paralox_compiler paralox_native)
