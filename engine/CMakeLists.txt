othello_layer(engine/rules)
othello_layer(engine/text LINKS fmt::fmt ICU::uc)
othello_layer(engine/records USES engine/rules engine/text LINKS fmt::fmt nlohmann_json::nlohmann_json)
othello_layer(engine/search USES engine/rules LINKS fmt::fmt Threads::Threads ZLIB::ZLIB)
othello_layer(engine/bridge USES engine/records engine/search LINKS Boost::headers Threads::Threads)
othello_layer(engine/tool USES engine/bridge)
othello_program(othello-engine tool/main.cpp engine_tool)

# Fused multiplications would make training differ from processor to processor.
target_compile_options(engine_search PRIVATE $<IF:$<CONFIG:Sanitized>,-O2,-O3> -ffp-contract=off)

add_custom_command(
  OUTPUT embedded_data.cpp
  COMMAND "${CMAKE_COMMAND}" -DOUTPUT=embedded_data.cpp -P "${CMAKE_CURRENT_SOURCE_DIR}/search/embed.cmake"
  DEPENDS search/weights.bin search/probcut.txt search/balanced.txt search/embed.cmake literal.cmake
  VERBATIM)
target_sources(engine_search PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/embedded_data.cpp")

# Its files differ in the processor features that they are compiled for.
set_target_properties(engine_search PROPERTIES UNITY_BUILD OFF)
