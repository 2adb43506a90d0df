paralox_library(paralox_classes FOLDER classes SOURCES classes.cpp USES paralox_objmodel)
