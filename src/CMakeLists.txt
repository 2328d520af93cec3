voxway_sources(sources base geometry grid voxel search site scene text clearance bake patch path explain body follow
               flight tour archive world crowd audit)
add_library(voxway STATIC ${sources})
add_library(voxway::voxway ALIAS voxway)
voxway_configure(voxway)
target_include_directories(voxway PUBLIC $<BUILD_INTERFACE:${voxway_SOURCE_DIR}/include>)

# Most of a unit's time goes into the standard library's templates, so the navmesh's folders make three units in all.
voxway_sources(reading geometry site scene clearance path body tour)
voxway_sources(making base text bake patch explain follow archive world)
voxway_sources(using crowd audit)
set_source_files_properties(${using} PROPERTIES UNITY_GROUP crowd)
set_source_files_properties(${reading} PROPERTIES UNITY_GROUP path)
set_source_files_properties(${making} PROPERTIES UNITY_GROUP bake)

# Highway has each of these include itself once for each instruction set.
set_source_files_properties(voxel/components.cpp voxel/distance.cpp voxel/life_step.cpp
                            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  # Optimising its checked vectors takes far longer than running them.
  set_source_files_properties(voxel/life_step.cpp PROPERTIES COMPILE_OPTIONS -O0)
endif()

if(NOT EMSCRIPTEN)
  find_package(TBB CONFIG REQUIRED)
  find_package(hwy CONFIG REQUIRED)
  find_library(VOXWAY_utf8proc_LIBRARY utf8proc REQUIRED)
  target_link_libraries(voxway PRIVATE TBB::tbb hwy::hwy ${VOXWAY_utf8proc_LIBRARY})
endif()
