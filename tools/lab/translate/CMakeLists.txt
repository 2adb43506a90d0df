# A library of its own, as it needs only the parser.
paralox_library(paralox_translate FOLDER tools/lab/translate
  SOURCES
    dynamic/javascript.cpp
    dynamic/lisp.cpp
    dynamic/lua.cpp
    dynamic/python.cpp
    dynamic/ruby.cpp
    program/lowering.cpp
    program/queries.cpp
    program/remarks.cpp
    program/resolver.cpp
    program/type.cpp
    translate.cpp
    typed/cpp.cpp
    typed/csharp.cpp
    typed/java.cpp
    typed/typed_checks.cpp
    typed/typed_expressions.cpp
    typed/typed_statements.cpp
    typed/typed_types.cpp
    types/infer_builtins.cpp
    types/infer_calls.cpp
    types/infer_members.cpp
    types/inference.cpp
    writing/brace_writer.cpp
    writing/code.cpp
    writing/names.cpp
    writing/phrasebook.cpp
    writing/write_expressions.cpp
    writing/write_phrases.cpp
    writing/write_statements.cpp
    writing/writer.cpp
  USES paralox_compiler)
