#pragma once

#include <string>

#include "paralox/tools/lab/translate/program/program.hpp"

// Each writes a program that has been resolved and given types in that language's way. `unit` names the
// package or namespace of a typed one, and may be empty.
namespace paralox::lab::translation {

std::string writePython(const Program& program, const std::string& unit);
std::string writeJavaScript(const Program& program, const std::string& unit);
std::string writeRuby(const Program& program, const std::string& unit);
std::string writeLua(const Program& program, const std::string& unit);
std::string writeLisp(const Program& program, const std::string& unit);
std::string writeJava(const Program& program, const std::string& unit);
std::string writeCSharp(const Program& program, const std::string& unit);
std::string writeCpp(const Program& program, const std::string& unit);

}  // namespace paralox::lab::translation
