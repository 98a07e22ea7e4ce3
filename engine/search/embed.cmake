# Writes this folder's data files into the C++ source OUTPUT, for embedded.hpp.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../literal.cmake")

# Each of the three programs has a copy.
file(ARCHIVE_CREATE OUTPUT weights.bin.gz PATHS "${CMAKE_CURRENT_LIST_DIR}/weights.bin" FORMAT raw COMPRESSION GZip)
literal_of(weights.bin.gz weights)
literal_of("${CMAKE_CURRENT_LIST_DIR}/probcut.txt" probcut)
literal_of("${CMAKE_CURRENT_LIST_DIR}/balanced.txt" balanced)
file(WRITE "${OUTPUT}" "#include \"engine/search/embedded.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
using namespace std::string_view_literals;
std::string_view othello::search::embedded::packed_weights() { return ${weights}; }
std::string_view othello::search::embedded::probcut() { return ${probcut}; }
std::string_view othello::search::embedded::balanced() { return ${balanced}; }
")
