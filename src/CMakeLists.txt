voxway_sources(sources base geometry grid voxel search site scene text navmesh route carve clearance bake patch erode explain body follow
               flight tour archive navigator world baker crowd audit)
add_library(voxway STATIC ${sources})
add_library(voxway::voxway ALIAS voxway)
voxway_configure(voxway)
target_include_directories(voxway PUBLIC $<BUILD_INTERFACE:${voxway_SOURCE_DIR}/include>)

# Most of a unit's time goes into the standard library's templates, so most folders share one with others.
voxway_sources(reading geometry site scene clearance erode body tour)
voxway_sources(making base text bake patch explain follow archive)
voxway_sources(using crowd audit)
voxway_sources(asking carve navigator world)
voxway_sources(routing navmesh route)
set_source_files_properties(${asking} PROPERTIES UNITY_GROUP world)
set_source_files_properties(${using} PROPERTIES UNITY_GROUP crowd)
set_source_files_properties(${reading} PROPERTIES UNITY_GROUP erode)
set_source_files_properties(${making} PROPERTIES UNITY_GROUP bake)
set_source_files_properties(${routing} PROPERTIES UNITY_GROUP route)

# GCC stores the halves of a Vec2 argument and loads them as one vector, which stalls. Loops are still vectorised.
target_compile_options(voxway PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>)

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
