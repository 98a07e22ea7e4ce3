# Writes the files of the folder BUNDLE into the C++ source OUTPUT, for assets.hpp.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../../engine/literal.cmake")

if(NOT EXISTS "${BUNDLE}/index.html")
  message(FATAL_ERROR "${BUNDLE} holds no browser bundle: it has no index.html")
endif()
file(GLOB_RECURSE paths RELATIVE "${BUNDLE}" "${BUNDLE}/*")
list(FILTER paths EXCLUDE REGEX "\\.(gz|br)$")

set(entries "")
foreach(path IN LISTS paths)
  file(SHA256 "${BUNDLE}/${path}" hash)
  string(SUBSTRING "${hash}" 0 20 hash)
  literal_of("${BUNDLE}/${path}" plain)
  literal_of("${BUNDLE}/${path}.gz" gzip)
  literal_of("${BUNDLE}/${path}.br" brotli)
  string(APPEND entries "Asset{\"/${path}\", \"${hash}\",\n${plain},\n${gzip},\n${brotli}},\n")
endforeach()

file(WRITE "${OUTPUT}" "#include <array>
#include \"server/net/assets.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
std::span<const othello::net::Asset> othello::net::embedded_assets() {
using namespace std::string_view_literals;
static constexpr std::array assets{
${entries}};
return assets;
}
")
