# Writes the files of the folder BUNDLE into the C++ source OUTPUT, for assets.hpp.
cmake_minimum_required(VERSION 3.22)
include("${CMAKE_CURRENT_LIST_DIR}/../../engine/literal.cmake")

if(NOT EXISTS "${BUNDLE}/index.html")
  message(FATAL_ERROR "${BUNDLE} holds no browser bundle: it has no index.html")
endif()
file(GLOB_RECURSE paths RELATIVE "${BUNDLE}" "${BUNDLE}/*")
list(FILTER paths EXCLUDE REGEX "\\.(gz|br)$")

list(REMOVE_ITEM paths pages.txt)
file(STRINGS "${BUNDLE}/pages.txt" pages)
list(JOIN pages "\"sv, \"" pages)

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
using namespace std::string_view_literals;
std::span<const std::string_view> othello::net::page_patterns() {
static constexpr std::array patterns{\"${pages}\"sv};
return patterns;
}
std::span<const othello::net::Asset> othello::net::embedded_assets() {
static constexpr auto assets = std::to_array<Asset>({
${entries}});
return assets;
}
")
