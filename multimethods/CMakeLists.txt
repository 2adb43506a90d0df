paralox_library(paralox_multimethods FOLDER multimethods
  SOURCES declarations.cpp dispatch.cpp dispatch_members.cpp dispatch_messages.cpp dispatch_overloads.cpp
          lookup.cpp multimethods.cpp parts.cpp two_step.cpp
  USES paralox_objmodel)
