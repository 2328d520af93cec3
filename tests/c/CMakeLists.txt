target_link_libraries(c_tests PRIVATE voxway_c_objects)
if(sanitizers)
  set_source_files_properties(c_test.cpp TARGET_DIRECTORY c_tests PROPERTIES COMPILE_DEFINITIONS VOXWAY_SANITISED)
endif()
