target_compile_definitions(saved_tests PRIVATE SAVED_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
