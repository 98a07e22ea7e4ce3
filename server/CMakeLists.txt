othello_layer(server/model USES protocol SHARED game tournament LINKS PkgConfig::sodium PNG::PNG)
othello_layer(server/ports USES server/model)
othello_layer(server/core USES server/ports LINKS spdlog::spdlog)
othello_layer(server/services USES server/core)
othello_layer(server/runtime USES server/services)
othello_layer(server/store USES server/ports SHARED codec sql
              LINKS Boost::url PkgConfig::pq spdlog::spdlog SQLiteCpp SQLite::SQLite3 Threads::Threads ZLIB::ZLIB)
othello_layer(server/workers USES server/ports LINKS Threads::Threads)
othello_layer(server/push COLD USES server/ports LINKS Boost::url OpenSSL::SSL Threads::Threads)
othello_layer(server/cluster USES server/runtime server/store LINKS PkgConfig::nats)
othello_layer(server/net USES server/runtime LINKS Boost::url PkgConfig::prometheus Threads::Threads ZLIB::ZLIB)
othello_layer(server/app COLD USES server/cluster server/net server/push server/workers LINKS PkgConfig::markdown tomlplusplus::tomlplusplus)
target_compile_definitions(server_net PRIVATE OTHELLO_VERSION="${PROJECT_VERSION}")
find_path(PROTOZERO_INCLUDE_DIR protozero/pbf_reader.hpp REQUIRED)
target_include_directories(server_store SYSTEM PUBLIC "${PROTOZERO_INCLUDE_DIR}")
# LEMON's headers do not compile as C++20. Only templates are used, so there is nothing to link.
find_path(LEMON_INCLUDE_DIR lemon/matching.h REQUIRED)
target_include_directories(server_model SYSTEM PRIVATE "${LEMON_INCLUDE_DIR}")
set_source_files_properties(model/tournament/matching.cpp PROPERTIES COMPILE_OPTIONS "-std=c++17" COMPILE_DEFINITIONS LEMON_ONLY_TEMPLATES)

othello_program(othello-server app/main.cpp server_app)

# The browser client, built here unless OTHELLO_WEB_DIR holds it, and compiled into the server.
set(web "${PROJECT_SOURCE_DIR}/clients/web")
if(OTHELLO_WEB_DIR)
  set(bundle "${OTHELLO_WEB_DIR}")
else()
  set(bundle "${PROJECT_BINARY_DIR}/web")
  find_program(NODE node REQUIRED)
  find_program(NPM npm REQUIRED)
  file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS "${web}/src/*")
  add_custom_command(
    OUTPUT "${bundle}/index.html"
    COMMAND "${CMAKE_COMMAND}" "-DNPM=${NPM}" "-DFOLDER=${web}" "-DOMIT_DEV=$<NOT:$<BOOL:${OTHELLO_TESTS}>>" -P "${web}/install.cmake"
    COMMAND "${NODE}" "${web}/build.mjs" "${bundle}"
    DEPENDS ${web_sources} "${web}/build.mjs" "${web}/catalogues.mjs" "${web}/icons.mjs" "${web}/installable.mjs"
            "${web}/embed.mjs" "${web}/standalone.mjs" "${web}/package-lock.json"
    COMMENT "Building the browser client"
    VERBATIM)
endif()
add_custom_command(
  OUTPUT embedded_assets.cpp
  COMMAND "${CMAKE_COMMAND}" "-DBUNDLE=${bundle}" -DOUTPUT=embedded_assets.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/net/embed.cmake"
  DEPENDS "${bundle}/index.html" net/embed.cmake ../engine/literal.cmake
  VERBATIM)
add_library(server_assets STATIC "${CMAKE_CURRENT_BINARY_DIR}/embedded_assets.cpp")
target_include_directories(server_assets PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(server_net PUBLIC server_assets)
