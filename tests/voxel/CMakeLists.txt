find_package(hwy CONFIG REQUIRED)
target_link_libraries(voxel_tests PRIVATE hwy::hwy)
