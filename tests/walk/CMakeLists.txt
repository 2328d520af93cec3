if(VOXWAY_IO)
  target_sources(walk_tests PRIVATE real/mesh_test.cpp)
  target_link_libraries(walk_tests PRIVATE voxway::io)
endif()
