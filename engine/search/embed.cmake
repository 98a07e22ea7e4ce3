# Writes this folder's data files into the C++ source OUTPUT, for embedded.hpp.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../literal.cmake")

literal_of("${CMAKE_CURRENT_LIST_DIR}/weights.bin" weights)
literal_of("${CMAKE_CURRENT_LIST_DIR}/probcut.txt" probcut)
literal_of("${CMAKE_CURRENT_LIST_DIR}/balanced.txt" balanced)
file(WRITE "${OUTPUT}" "#include \"engine/search/embedded.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
using namespace std::string_view_literals;
std::string_view othello::search::embedded::weights() { return ${weights}; }
std::string_view othello::search::embedded::probcut() { return ${probcut}; }
std::string_view othello::search::embedded::balanced() { return ${balanced}; }
")
