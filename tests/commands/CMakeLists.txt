find_package(nlohmann_json CONFIG REQUIRED GLOBAL)
find_library(VOXWAY_STB_LIBRARY stb REQUIRED)
target_link_libraries(commands_tests PRIVATE voxway::io nlohmann_json::nlohmann_json ${VOXWAY_STB_LIBRARY})
add_dependencies(commands_tests voxway_cli)
