paralox_library(paralox_lab FOLDER tools/lab
  SOURCES
    alignment.cpp
    catalog.cpp
    comparison.cpp
    comparison_view.cpp
    completion.cpp
    cost_view.cpp
    dialogue.cpp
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
