find_package(TBB CONFIG QUIET)
if(TBB_FOUND)
  target_link_libraries(base_tests PRIVATE TBB::tbb)
endif()
