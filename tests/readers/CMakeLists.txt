find_package(assimp CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
target_link_libraries(readers_tests PRIVATE voxway::io assimp::assimp fmt::fmt)
set_source_files_properties(reading.cpp TARGET_DIRECTORY readers_tests
                            PROPERTIES COMPILE_DEFINITIONS VOXWAY_SAMPLES="${CMAKE_CURRENT_SOURCE_DIR}/samples")
