# Each folder NAME that holds .cpp files becomes the program NAME_tests and the ctest entry NAME.
# It links the core, the scenes and the oracles. To link more, give the folder a CMakeLists.txt such as
#   target_link_libraries(NAME_tests PRIVATE voxway::io)
if(CMAKE_CROSSCOMPILING)
  # Debian has the library only for the host, and its source for all.
  set(BUILD_GMOCK OFF)
  set(INSTALL_GTEST OFF)
  add_subdirectory(/usr/src/googletest googletest EXCLUDE_FROM_ALL SYSTEM)
else()
  find_package(GTest CONFIG REQUIRED)
endif()

# AddressSanitizer is there to check the product. The tests' own code is compiled as for a release, so that ccache
# compiles it once for both presets.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address[^ ]*")
  set(sanitizers ${CMAKE_MATCH_0})
  add_link_options(${sanitizers})
  set(CMAKE_CXX_FLAGS ${CMAKE_CXX_FLAGS_RELEASE})
  set(level -O1)
elseif(CMAKE_BUILD_TYPE STREQUAL Release)
  set(level -O1)
endif()

# The precompiled header is only valid for targets with the same flags. -O1 halves the time to compile.
function(voxway_configure_test target)
  voxway_configure(${target})
  target_compile_definitions(${target} PRIVATE VOXWAY_ROOT="${voxway_SOURCE_DIR}"
                                               $<TARGET_PROPERTY:voxway,COMPILE_DEFINITIONS>)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
  target_compile_options(${target} PRIVATE ${level})
endfunction()

voxway_sources(sources support)
add_library(voxway_test_support STATIC ${sources})
voxway_configure_test(voxway_test_support)
target_include_directories(voxway_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(voxway_test_support PUBLIC GTest::gtest GTest::gtest_main)
target_precompile_headers(voxway_test_support PRIVATE support/frameworks.hpp)

voxway_sources(sources oracles)
add_library(voxway_oracles STATIC ${sources})
voxway_configure_test(voxway_oracles)
target_link_libraries(voxway_oracles PUBLIC voxway_test_support voxway_scenes)
# The tests spend most of their time here.
target_compile_options(voxway_oracles PRIVATE -O2)

file(GLOB files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
list(TRANSFORM files REPLACE "/.*" "" OUTPUT_VARIABLE folders)
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders support oracles)
if(NOT VOXWAY_IO)
  list(REMOVE_ITEM folders commands readers)
endif()
foreach(name IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
  add_executable(${name}_tests ${sources})
  voxway_configure_test(${name}_tests)
  target_link_libraries(${name}_tests PRIVATE voxway_oracles)
  target_precompile_headers(${name}_tests REUSE_FROM voxway_test_support)
  add_test(NAME ${name} COMMAND ${name}_tests)
  set_tests_properties(${name} PROPERTIES ENVIRONMENT
                                          LSAN_OPTIONS=print_suppressions=0:suppressions=${CMAKE_CURRENT_SOURCE_DIR}/support/leaks.txt)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${name}/CMakeLists.txt)
    add_subdirectory(${name})
  endif()
endforeach()

if(sanitizers)
  set_property(TEST walk APPEND PROPERTY ENVIRONMENT "VOXWAY_CAMPAIGN=2 4000")
  # These repeat on large files what the others do on small ones. The release build runs them.
  set_property(TEST walk APPEND PROPERTY ENVIRONMENT "GTEST_FILTER=-*/institute:*/dungeon:*/undulating")
endif()

# The longest start first.
set_tests_properties(walk PROPERTIES COST 3)
if(NOT VOXWAY_IO)
  return()
endif()
set_tests_properties(commands PROPERTIES COST 2)

add_test(NAME layers COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/check_layers_test.sh)
add_test(NAME setup COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/scripts/setup_test.sh)
