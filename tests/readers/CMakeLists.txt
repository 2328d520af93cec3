find_package(assimp CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
target_link_libraries(readers_tests PRIVATE voxway::io assimp::assimp fmt::fmt)
target_compile_definitions(readers_tests PRIVATE VOXWAY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
