# The API behind one function that takes and gives JSON. Vite bundles the result into the site.
add_executable(paralox_web entry.cpp)
target_link_libraries(paralox_web PRIVATE paralox_api)
paralox_set_warnings(paralox_web)
set_target_properties(paralox_web PROPERTIES OUTPUT_NAME paralox RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/wasm")

# A browser's call stack is small, and inlining lets the compiler's recursion fit more levels of nesting in it.
target_compile_options(paralox_compiler PRIVATE -O2 -sINLINING_LIMIT=0 "SHELL:-mllvm -inline-threshold=1500")

target_link_options(paralox_web PRIVATE
  --no-entry -sEXPORTED_FUNCTIONS=_paraloxInbox,_paraloxAnswer
  -sMODULARIZE -sEXPORT_ES6 -sUSE_ES6_IMPORT_META=0 -sFILESYSTEM=0
  # With two of these the script asks which one it is in, and needs neither. So the site's build can run it in Node.js.
  -sENVIRONMENT=web,worker
  # The worker instantiates a module that is compiled already, and needs the exports themselves.
  -sWASM_ASYNC_COMPILATION=0
  # The page's content security policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  # The deepest nesting that the language allows needs about 4 MB of stack.
  -sTOTAL_STACK=16MB -sINITIAL_MEMORY=64MB -sALLOW_MEMORY_GROWTH)
