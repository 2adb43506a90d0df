paralox_library(paralox_multimethods FOLDER multimethods
  SOURCES dispatch.cpp dispatch_members.cpp dispatch_messages.cpp multimethods.cpp
  USES paralox_objmodel)
