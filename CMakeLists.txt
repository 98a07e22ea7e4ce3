cmake_minimum_required(VERSION 3.22)
project(othello VERSION 1.0.0 LANGUAGES C CXX)

option(OTHELLO_TESTS "Build the tests and benchmarks" OFF)
option(OTHELLO_FUZZ "Build the fuzz targets with libFuzzer; needs clang" OFF)
option(OTHELLO_WERROR "Treat warnings as errors" OFF)
set(OTHELLO_SANITIZE "" CACHE STRING "Sanitizers to build with, such as address,undefined")
set(OTHELLO_WEB_DIR "" CACHE PATH "A browser bundle built elsewhere; without it, Node.js builds one")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_CXX_FLAGS_RELEASE "-O2 -DNDEBUG")
set(CMAKE_CXX_FLAGS_SANITIZED "-Og -g1 -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS")
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# Designated initialisers leave fields to their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                    -Wno-missing-field-initializers -fstack-protector-strong)
if(OTHELLO_WERROR)
  add_compile_options(-Werror)
endif()
if(OTHELLO_SANITIZE)
  # g++ sees values that may be uninitialised in the sanitizers' own instrumentation, and warns of Asio's fences.
  add_compile_options(-fsanitize=${OTHELLO_SANITIZE} -fno-sanitize-recover=all
                      "$<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized;-Wno-tsan>")
  add_link_options(-fsanitize=${OTHELLO_SANITIZE})
endif()

if(OTHELLO_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

find_program(CCACHE ccache)
if(CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let every clone share one cache.
  set(CMAKE_CXX_COMPILER_LAUNCHER env "CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}" CCACHE_NOHASHDIR=1 "${CCACHE}")
endif()

if(POLICY CMP0167)
  cmake_policy(SET CMP0167 NEW)
endif()
find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(ICU 72 REQUIRED COMPONENTS uc i18n)
find_package(nlohmann_json REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(spdlog REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(SQLiteCpp REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(edit REQUIRED IMPORTED_TARGET libedit)
pkg_check_modules(nats REQUIRED IMPORTED_TARGET libnats)
pkg_check_modules(pq REQUIRED IMPORTED_TARGET libpq)
pkg_check_modules(prometheus REQUIRED IMPORTED_TARGET prometheus-cpp-core)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

# Compiles a test program's sources a folder at a time, as a layer's are compiled together. Each file would
# otherwise parse and instantiate the same headers again, which is most of the time that building and linting take.
# So names that are private to a file must differ within its folder of tests, or its layer.
function(othello_by_folder target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(source "${source}" ABSOLUTE)
    get_filename_component(folder "${source}" DIRECTORY)
    file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${folder}")
    string(REPLACE "/" "_" group "${folder}")
    set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# othello_layer(FOLDER [USES folders...] [SHARED subfolders...] [LINKS libraries...])
#
# Makes FOLDER's sources, except main.cpp, a library named after it (server/net is server_net), compiled as one file.
# Includes point one way, and one that does not stops the build. A file may include from:
#   - the layers that its layer uses, directly or not;
#   - its own subfolder, and the headers that lie directly in FOLDER;
#   - the SHARED subfolders, unless it is in one that comes earlier in that list.
# Only a source file that lies directly in FOLDER sees all of the subfolders.
function(othello_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "" "USES;SHARED;LINKS")
  string(REPLACE "/" "_" target "${folder}")
  string(REPLACE "/" "_" used "${layer_USES}")
  file(GLOB_RECURSE files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/${folder}/*.[ch]pp")
  # So that an edit is checked again, however the build is started.
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})

  set(visible "${folder}")
  foreach(other IN LISTS used)
    get_target_property(inherited ${other} OTHELLO_VISIBLE)
    list(APPEND visible ${inherited})
  endforeach()
  foreach(file IN LISTS files)
    othello_check_includes("${file}" "${folder}" "${visible}" "${layer_SHARED}")
  endforeach()

  list(FILTER files EXCLUDE REGEX "/main\\.cpp$")
  add_library(${target} STATIC ${files})
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 OTHELLO_VISIBLE "${visible}")
  target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}")
  target_link_libraries(${target} PUBLIC ${used} ${layer_LINKS})
endfunction()

function(othello_check_includes file folder visible shared)
  file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${file}")
  set(own "")
  if(name MATCHES "^${folder}/([^/]+)/")
    set(own "${CMAKE_MATCH_1}")
  endif()
  set(below "")
  foreach(subfolder IN LISTS shared)
    if(own STREQUAL "" OR own STREQUAL subfolder)
      break()
    endif()
    list(APPEND below ${subfolder})
  endforeach()

  file(STRINGS "${file}" includes REGEX "^ *# *include *(\"|<(engine|protocol|server|clients|tests)/)")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^[^\"<]*[\"<]([^\">]*).*" "\\1" header "${line}")
    string(REGEX REPLACE "^(protocol|[^/]+/[^/]+)/.*" "\\1" from "${header}")
    if(NOT from IN_LIST visible OR header MATCHES "\\./")
      message(FATAL_ERROR "${name} may not include ${header}: ${folder} does not use that layer")
    endif()
    if(header MATCHES "^${folder}/([^/]+)/")
      set(subfolder "${CMAKE_MATCH_1}")
      if(NOT (subfolder STREQUAL own OR subfolder IN_LIST below OR name MATCHES "^${folder}/[^/]+\\.cpp$"))
        message(FATAL_ERROR "${name} may not include ${header}: ${folder}/${subfolder} is not below it")
      endif()
    endif()
  endforeach()
endfunction()

# othello_program(NAME MAIN LAYER)
#
# MAIN only reads flags, and optimising CLI11 would double its compile time. Of an inline function such as
# std::string::append, the linker keeps the first copy that it meets, so the layers' optimised ones go first.
function(othello_program name main layer)
  add_executable(${name} ${main})
  target_link_libraries(${name} PRIVATE ${layer} CLI11::CLI11)
  target_compile_definitions(${name} PRIVATE OTHELLO_VERSION="${PROJECT_VERSION}")
  if(CMAKE_SYSTEM_NAME STREQUAL Linux)
    get_target_property(layers ${layer} OTHELLO_VISIBLE)
    list(REMOVE_DUPLICATES layers)
    list(TRANSFORM layers REPLACE "/" "_")
    list(TRANSFORM layers REPLACE ".+" "$<TARGET_FILE:\\0>")
    target_link_options(${name} PRIVATE LINKER:--whole-archive ${layers} LINKER:--no-whole-archive)
    target_compile_options(${name} PRIVATE -Og)
  endif()
endfunction()

add_subdirectory(engine)
add_subdirectory(protocol)
add_subdirectory(server)
add_subdirectory(clients/cli)
include(docker/package.cmake)

if(OTHELLO_TESTS OR OTHELLO_FUZZ)
  enable_testing()
  add_subdirectory(tests)
endif()
