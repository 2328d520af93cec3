# It shares a private name with reference.cpp.
set_source_files_properties(safety.cpp TARGET_DIRECTORY walk_tests PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(VOXWAY_IO)
  target_sources(walk_tests PRIVATE real/mesh_test.cpp)
  target_link_libraries(walk_tests PRIVATE voxway::io)
endif()
