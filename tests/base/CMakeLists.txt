find_package(TBB CONFIG REQUIRED)
target_link_libraries(base_tests PRIVATE TBB::tbb)
