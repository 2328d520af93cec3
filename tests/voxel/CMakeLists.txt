find_package(hwy CONFIG QUIET)
if(hwy_FOUND)
  target_link_libraries(voxel_tests PRIVATE hwy::hwy)
endif()
