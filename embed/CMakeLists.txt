paralox_library(paralox_embed FOLDER embed
  SOURCES catalog.cpp file_importer.cpp interpreter.cpp
  USES paralox_classes paralox_prototypes paralox_multimethods paralox_scripted)
add_library(paralox::paralox ALIAS paralox_embed)
set_target_properties(paralox_embed PROPERTIES EXPORT_NAME paralox)
