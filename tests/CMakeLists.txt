if(NOT OTHELLO_ENGINE_ONLY)
  add_subdirectory(fuzz)
endif()
if(OTHELLO_FUZZ)
  return()
endif()

# Each assertion holds its file's name. Without the clone's path in that, all clones share ccache's results.
add_compile_options($<$<CONFIG:Release>:-O1> "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=")
find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# othello_unit_tests(NAME SOURCES libraries...): a GoogleTest program, which runs in the project's top folder.
function(othello_unit_tests name sources)
  add_executable(${name} ${sources})
  othello_by_folder(${name})
  target_link_libraries(${name} PRIVATE ${ARGN} GTest::gmock GTest::gtest_main rapidcheck)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES DISCOVERY_TIMEOUT 60
                       WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
endfunction()

# Rules and records have a program of their own, which is small enough to build with sanitizers for every change.
file(GLOB rules_tests CONFIGURE_DEPENDS engine/*.cpp engine/records/*.cpp)
othello_unit_tests(othello-rules-tests "${rules_tests}" engine_records)
file(GLOB search_tests CONFIGURE_DEPENDS engine/search/*.cpp)
othello_unit_tests(othello-search-tests "${search_tests}" engine_records engine_search)
if(OTHELLO_ENGINE_ONLY)
  return()
endif()

file(GLOB tool_tests CONFIGURE_DEPENDS engine/tool/*.cpp)
othello_unit_tests(othello-tool-tests "${tool_tests}" engine_tool)

find_program(NODE node REQUIRED)
file(GLOB_RECURSE other_tests CONFIGURE_DEPENDS protocol/*.cpp server/*.cpp clients/*.cpp)
othello_unit_tests(othello-tests "${other_tests}" server_app clients_cli)

add_executable(othello-sim sim/main.cpp sim/arena_checkers.cpp sim/bot.cpp sim/checkers.cpp sim/machine.cpp sim/official.cpp
                           sim/site.cpp sim/slow_checkers.cpp)
othello_by_folder(othello-sim)
target_link_libraries(othello-sim PRIVATE server_cluster CLI11::CLI11)
add_test(NAME sim/seeds COMMAND othello-sim --runs $<IF:$<CONFIG:Sanitized>,5,20>)
add_test(NAME sim/planted-fault COMMAND othello-sim --seed 2 --plant-fault)
add_test(NAME sim/cluster COMMAND othello-sim --nodes 3 --runs $<IF:$<CONFIG:Sanitized>,4,20>)
# Few seeds reach a write without its lease, so this begins near one that does.
add_test(NAME sim/no-fences COMMAND othello-sim --nodes 3 --seed 44 --runs 200 --plant-fault)
set_tests_properties(sim/planted-fault sim/no-fences
                     PROPERTIES PASS_REGULAR_EXPRESSION "(is not stored|differs from what is stored|two contents|out of date).*Replay with")

# Tests of the real programs, a file at a time, labelled with their folder.
add_custom_target(test_packages ALL COMMAND "${CMAKE_COMMAND}" "-DFOLDER=${CMAKE_CURRENT_SOURCE_DIR}" -P
                                            "${PROJECT_SOURCE_DIR}/clients/web/install.cmake" VERBATIM)
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" e2e/*.test.mjs web/*.test.mjs proxy/*.test.mjs)
foreach(script IN LISTS scripts)
  string(REPLACE ".test.mjs" "" name "${script}")
  get_filename_component(folder "${script}" DIRECTORY)
  add_test(NAME ${name} COMMAND "${NODE}" --test-reporter=tap "${CMAKE_CURRENT_SOURCE_DIR}/${script}")
  set_tests_properties(${name} PROPERTIES LABELS ${folder} COST 1 ENVIRONMENT "OTHELLO_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()
# The long tests start first, and the many short ones fill the gaps at the end. Three busy nodes and their services
# must answer each other in time, so they share the machine only with the simulator, which has one thread.
set_tests_properties(e2e/failover PROPERTIES COST 3 PROCESSORS 2)
set_tests_properties(sim/seeds sim/cluster web/notifications web/slow web/translated PROPERTIES COST 2)

# Benchmarks are built with the tests, but run only by hand: see docs/performance.md.
if(NOT OTHELLO_SANITIZE)
  add_compile_options(-O2)
  add_executable(othello-load bench/load.cpp bench/sockets.cpp bench/table.cpp)
  target_link_libraries(othello-load PRIVATE protocol CLI11::CLI11)
  add_executable(othello-pairing bench/pairing.cpp)
  target_link_libraries(othello-pairing PRIVATE server_model)
  othello_program(othello-fill bench/fill.cpp server_store)
  target_link_libraries(othello-fill PRIVATE server_services)
endif()
