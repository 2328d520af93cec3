# Each NAME.cpp becomes the program bench_NAME, which prints one JSON line for each row. It links the core,
# the scenes and the harness. NAME.cmake, if there is one, adds to that target: its peer, for one.
find_package(nlohmann_json CONFIG REQUIRED)

add_library(voxway_bench_harness STATIC harness/harness.cpp)
voxway_configure(voxway_bench_harness)
target_include_directories(voxway_bench_harness PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(voxway_bench_harness PRIVATE VOXWAY_ROOT="${voxway_SOURCE_DIR}")
target_link_libraries(voxway_bench_harness PRIVATE nlohmann_json::nlohmann_json)

add_library(voxway_bench_recast STATIC peers/navmesh.cpp peers/recast.cpp peers/tile_cache.cpp)
voxway_configure(voxway_bench_recast)
target_link_libraries(voxway_bench_recast PRIVATE voxway::voxway voxway_bench_harness)
foreach(name Recast Detour DetourCrowd DetourTileCache)
  find_library(VOXWAY_${name}_LIBRARY ${name} REQUIRED)
  target_link_libraries(voxway_bench_recast PRIVATE ${VOXWAY_${name}_LIBRARY})
endforeach()

file(GLOB programs CONFIGURE_DEPENDS *.cpp)
foreach(program IN LISTS programs)
  cmake_path(GET program STEM name)
  add_executable(bench_${name} ${program})
  voxway_configure(bench_${name})
  target_link_libraries(bench_${name} PRIVATE voxway_bench_harness voxway_scenes)
  include(${CMAKE_CURRENT_SOURCE_DIR}/${name}.cmake OPTIONAL)
endforeach()
