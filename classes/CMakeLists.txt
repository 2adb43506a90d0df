paralox_library(paralox_classes FOLDER classes SOURCES classes.cpp messages.cpp USES paralox_objmodel)
