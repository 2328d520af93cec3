if(VOXWAY_IO)
  target_sources(walk_tests PRIVATE real/mesh_test.cpp)
  set_source_files_properties(real/mesh_test.cpp TARGET_DIRECTORY walk_tests PROPERTIES UNITY_GROUP walk)
  target_link_libraries(walk_tests PRIVATE voxway::io)
endif()

# The campaign spends most of its time here.
set_source_files_properties(safety.cpp reference.cpp TARGET_DIRECTORY walk_tests
                            PROPERTIES COMPILE_OPTIONS -O2 SKIP_PRECOMPILE_HEADERS ON)
