paralox_library(paralox_lab FOLDER tools/lab
  SOURCES
    alignment.cpp
    catalog.cpp
    comparison.cpp
    comparison_view.cpp
    completion.cpp
    cost_view.cpp
    dialogue.cpp
    distinguish/burden.cpp
    distinguish/generate_expressions.cpp
    distinguish/generate_objects.cpp
    distinguish/generate_statements.cpp
    distinguish/generator.cpp
    distinguish/labels.cpp
    distinguish/layout.cpp
    distinguish/naming.cpp
    distinguish/rewrites.cpp
    distinguish/search.cpp
    distinguish/search_view.cpp
    distinguish/shrinker.cpp
    distinguish/swarm.cpp
    distinguish/trial.cpp
    error_view.cpp
    event_text.cpp
    expectations.cpp
    explanation_view.cpp
    grid.cpp
    source_text.cpp
    text.cpp
    transcript.cpp
    variants_view.cpp
    verdict.cpp
    verdict_view.cpp
  USES paralox_classes paralox_prototypes paralox_multimethods)
target_link_libraries(paralox_lab PRIVATE fmt::fmt-header-only paralox::utf8proc)
