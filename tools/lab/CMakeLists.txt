add_subdirectory(translate)

paralox_library(paralox_lab FOLDER tools/lab
  SOURCES
    blame/blame.cpp
    blame/blame_view.cpp
    blame/counterparts.cpp
    blame/parting.cpp
    blame/remedy.cpp
    blame/route.cpp
    blame/timeline.cpp
    compare/alignment.cpp
    compare/answer.cpp
    compare/comparison.cpp
    compare/comparison_view.cpp
    distinguish/complexity.cpp
    distinguish/labels.cpp
    distinguish/naming.cpp
    distinguish/oracle.cpp
    distinguish/rewrites.cpp
    distinguish/search.cpp
    distinguish/search_view.cpp
    distinguish/shrinker.cpp
    explain/cost_view.cpp
    explain/explanation_view.cpp
    explain/variants_view.cpp
    generate/generate_expressions.cpp
    generate/generate_members.cpp
    generate/generate_objects.cpp
    generate/generate_statements.cpp
    generate/generator.cpp
    generate/layout.cpp
    generate/mutation.cpp
    generate/quoted_names.cpp
    generate/swarm.cpp
    graph/diagram.cpp
    graph/scene.cpp
    graph/snapshot_text.cpp
    graph/snapshot_trimming.cpp
    render/csv.cpp
    render/document.cpp
    render/document_html.cpp
    render/document_latex.cpp
    render/document_markdown.cpp
    render/document_text.cpp
    render/error_view.cpp
    render/grid.cpp
    render/source_text.cpp
    render/text.cpp
    render/value_text.cpp
    repl/completion.cpp
    repl/dialogue.cpp
    repl/outline.cpp
    run/catalog.cpp
    run/transcript.cpp
    run/watcher.cpp
    survey/real_language.cpp
    survey/report.cpp
    survey/rule_table.cpp
    survey/rule_table_view.cpp
    survey/survey_csv.cpp
    survey/survey_json.cpp
    survey/survey_view.cpp
    survey/sweep.cpp
    testing/conformance.cpp
    testing/conformance_view.cpp
    testing/expectation_update.cpp
    testing/expectations.cpp
    testing/verdict.cpp
    testing/verdict_formats.cpp
    testing/verdict_view.cpp
    trace/event_text.cpp
    trace/trace.cpp
    trace/trace_json.cpp
    trace/trace_text.cpp
  USES paralox_embed paralox_translate)
target_link_libraries(paralox_lab PRIVATE fmt::fmt-header-only nlohmann_json::nlohmann_json paralox::utf8proc)

if(NOT EMSCRIPTEN)
  paralox_import(pugixml pugixml.hpp pugixml)
  target_link_libraries(paralox_lab PRIVATE paralox::pugixml)
  target_sources(paralox_lab PRIVATE testing/junit.cpp)
endif()
