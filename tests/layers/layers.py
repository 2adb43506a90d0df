"""Which code may include which. This is the one statement of the project's layers.

A layer is a folder, or files with a common start; a file belongs to the longest entry that its path starts
with. A layer may include itself, the layers in its list, and whatever those may include. A list names only
layers above it in this table, so there can be no cycle but those in UPWARD.
"""

LAYERS = {
    "core/support/": [],
    # From source to bytecode
    "core/syntax/": ["core/support/"],
    "core/syntax/notes/": ["core/syntax/"],  # Traces a syntax error to its cause.
    "core/syntax/grammar/": ["core/syntax/notes/"],
    "core/bytecode/": ["core/syntax/"],
    "core/binding/": ["core/syntax/notes/"],
    "core/host/": ["core/syntax/"],  # What an embedder gives a run, and how a run can end.
    "core/observe/": ["core/host/", "core/bytecode/"],  # Reports on a run, as data.
    "core/imports/": ["core/host/"],  # Joins the files of a program.
    "core/compiler/": ["core/imports/", "core/binding/", "core/bytecode/", "core/observe/"],
    # The machine, which needs no compiler
    "core/heap/": ["core/host/"],  # Values, and the collector.
    "core/runtime/": ["core/heap/"],  # Strings, lists, maps, objects, shapes and types.
    "core/code/": ["core/runtime/", "core/bytecode/", "core/observe/"],  # Loaded code, and its globals.
    "core/state/": ["core/code/"],  # ProgramState: all of the above, with frames and steps.
    "core/library/": ["core/state/"],  # The Lox functions that a model brings with it.
    "core/model/": ["core/library/"],  # Questions for a model, and its answers.
    "core/dispatch/": ["core/model/"],  # The caches of those answers.
    "core/vm/": ["core/dispatch/"],  # Machine: loads code, and carries out calls, reads and writes.
    "core/vm/hints/": ["core/vm/"],  # Guesses at the cause of a run-time error.
    "core/specializer/": ["core/vm/"],  # Fits a model's function to one call.
    "core/builtins/": ["core/vm/"],
    "core/inspect/": ["core/vm/"],  # Makes the reports.
    "core/interpreter/": ["core/vm/hints/"],
    # Machine code
    "core/native/ir/": ["core/vm/"],
    "core/native/runtime/": ["core/native/ir/", "core/interpreter/"],  # What compiled code needs as it runs.
    "core/native/translate/": ["core/native/runtime/"],
    "core/native/backend/": ["core/native/runtime/"],  # From a graph to code, for any processor.
    "core/native/x64/": ["core/native/backend/"],  # One processor. Nothing includes it: the build links it.
    "core/native/": ["core/native/translate/", "core/native/backend/"],
    # Session and Sandbox, which put it all together
    "core/": ["core/compiler/", "core/builtins/", "core/inspect/", "core/native/", "core/specializer/"],
    # The lab
    "tools/lab/render/": [],
    "tools/lab/generate/": [],
    "tools/lab/run/": ["tools/lab/render/"],
    "tools/lab/explain/": ["tools/lab/render/"],
    "tools/lab/compare/": ["tools/lab/run/"],
    "tools/lab/graph/": ["tools/lab/run/"],
    "tools/lab/repl/": ["tools/lab/run/"],
    "tools/lab/trace/": ["tools/lab/run/"],
    "tools/lab/distinguish/": ["tools/lab/run/", "tools/lab/generate/"],
    "tools/lab/testing/": ["tools/lab/compare/"],
    "tools/lab/blame/": ["tools/lab/compare/", "tools/lab/trace/"],
    "tools/lab/translate/program/": [],
    "tools/lab/translate/types/": ["tools/lab/translate/program/"],
    "tools/lab/translate/writing/": ["tools/lab/translate/program/"],
    "tools/lab/translate/dynamic/": ["tools/lab/translate/writing/"],
    "tools/lab/translate/typed/": ["tools/lab/translate/writing/", "tools/lab/translate/types/"],
    "tools/lab/translate/": ["tools/lab/translate/dynamic/", "tools/lab/translate/typed/"],
    "tools/lab/survey/": ["tools/lab/blame/", "tools/lab/explain/", "tools/lab/translate/"],
    # The course
    "tools/course/syntax/": [],
    "tools/course/feedback/": [],
    "tools/course/pack/": ["tools/course/syntax/", "tools/course/feedback/"],
    "tools/course/check/": ["tools/course/pack/"],
    "tools/course/verify/": ["tools/course/check/"],
    "tools/course/grade/": ["tools/course/check/"],
    "tools/course/platforms/": ["tools/course/grade/"],
    # The API, which the command line and the web page call
    "tools/api/page/": [],  # The page's requests and answers, as data.
    "tools/api/": ["tools/api/page/"],  # The operations.
    "tools/api/stepper/": ["tools/api/"],
    "tools/api/server": ["tools/api/stepper/"],  # The operations by name, in JSON.
}

# The table orders the inside of each of these. Between them the build decides, as a CMake target can include
# only the targets that it links.
TREES = ["core/", "tools/lab/", "tools/course/", "tools/api/"]

# The one cycle that remains: a header, and the files below its layer that include it.
UPWARD = {
    # An instruction holds the address of its handler, so whoever makes or changes one asks the interpreter.
    "core/interpreter/handlers.hpp": [
        "core/dispatch/quicken.cpp", "core/vm/linker.cpp", "core/vm/routines.cpp"],
}

# Each model includes its own folder, the headers in cmake/public_headers.txt, and these.
MODELS = {
    "objmodel/": [],
    "classes/": [],
    "prototypes/": [],
    "multimethods/": [],
    "scripted/": [
        # It runs a script in a machine of its own, and takes Marshalled values and a Library out of that.
        "core/sandbox.hpp",
        # It checks the script for reserved names.
        "core/syntax/lexer.hpp", "core/syntax/source.hpp",
    ],
    "embed/": [],
}
