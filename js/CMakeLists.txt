# The WebAssembly modules. A native build only compiles their sources, on request, for clang-tidy.
add_library(voxway_wire OBJECT EXCLUDE_FROM_ALL binding/wire.cpp binding/primitives.cpp)
voxway_configure(voxway_wire)
# `js/build.sh wire` generates the headers there.
target_include_directories(voxway_wire PUBLIC ${voxway_SOURCE_DIR}/build/wire/include)
target_link_libraries(voxway_wire PUBLIC voxway::voxway)

function(voxway_module name optimisation)
  add_executable(${name}_wasm EXCLUDE_FROM_ALL ${ARGN})
  voxway_configure(${name}_wasm)
  target_link_libraries(${name}_wasm PRIVATE voxway_wire)
  set_target_properties(${name}_wasm PROPERTIES OUTPUT_NAME ${name} SUFFIX .wasm)
  # Small functions of the same shape compress far better than one large one, so linking inlines next to nothing.
  target_link_options(${name}_wasm PRIVATE -Wl,-mllvm,-inline-threshold=-15000)
  # Standalone, so that js/src/instance.ts is the whole runtime. It supplies the undefined symbols.
  target_link_options(${name}_wasm PRIVATE ${optimisation} --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sBINARYEN_EXTRA_PASSES=--converge,--one-caller-inline-max-function-size=30,--zero-filled-memory,-Oz -sMAXIMUM_MEMORY=4GB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                      -Wl,--wrap=_ZNSt3__220__throw_system_errorEiPKc,--wrap=__rem_pio2_large)
endfunction()

# Few pages need both worlds and grids, so each is a download of its own.
voxway_module(voxway -Oz binding/world.cpp binding/runtime.cpp)
voxway_module(runtime -Oz binding/runtime.cpp)
voxway_module(follow -Oz binding/follow.cpp)
voxway_module(grid -Oz binding/search.cpp binding/voxel.cpp)
voxway_module(ifc -O1 binding/ifc.cpp)
voxway_module(plans -O1 binding/plans.cpp)
voxway_module(scenes -O1 binding/scenes.cpp)
target_link_libraries(scenes_wasm PRIVATE voxway_scenes)

if(EMSCRIPTEN)
  # /usr/include would bring in the host's C library, so Highway's headers are shown through a folder of their own.
  find_path(VOXWAY_HWY_PARENT hwy/highway.h PATHS /usr/include /usr/local/include /opt/homebrew/include
            NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(CREATE_LINK ${VOXWAY_HWY_PARENT}/hwy ${CMAKE_CURRENT_BINARY_DIR}/include/hwy SYMBOLIC)
  # What neither a bake nor a plain route spends its time in is compiled for size.
  file(GLOB_RECURSE cold ${voxway_SOURCE_DIR}/src/*.cpp)
  set(cold_files "names|convex_hull|local_clearance|validate|clearance_mesh|component|bake|holes|patch|tile_patch|splice_facets|window_cluster|stitch|slits")
  list(FILTER cold INCLUDE REGEX "/src/([a-z]+/(${cold_files})\\.cpp|(bake/dense|archive|body|site|tour|scene|erode|route|navmesh|text|explain|follow|flight|carve|navigator|world|baker|audit|crowd)/)")
  list(FILTER cold EXCLUDE REGEX "/src/(route/(search|lay|long_section)|navmesh/(navmesh|walk)|crowd/steering)\\.")
  # With -Oz, em++ also turns inlining off, which makes this code larger.
  set(small -Oz -finline-functions)
  # These throw no Error, so they need no code that cleans up after one. Only running out of memory leaks there.
  file(GLOB_RECURSE quiet ${voxway_SOURCE_DIR}/src/*.cpp)
  list(FILTER quiet INCLUDE REGEX "/src/((geometry|navmesh|route|carve|clearance|bake|patch|erode|explain|flight|text|tour)/|base/names|follow/directions|crowd/(s|r|q|way|corr)|scene/(areas|thin)|navigator/(base|navigator|obstacles|planner|update)|baker/(baked|surface|survey|windows|exact|geometry|.*_cache))")
  list(FILTER quiet EXCLUDE REGEX "/src/(bake/bake|flight/airspace|flight/air_search)\\.")
  # Each mix is a target of its own, since a file with options of its own would be left out of the unity build.
  get_target_property(all voxway SOURCES)
  foreach(source IN LISTS all)
    set(group voxway)
    foreach(trait cold quiet)
      if(source IN_LIST ${trait})
        string(APPEND group _${trait})
      endif()
    endforeach()
    list(APPEND ${group}_sources ${source})
  endforeach()
  foreach(target voxway_cold voxway_quiet voxway_cold_quiet)
    add_library(${target} OBJECT ${${target}_sources})
    voxway_configure(${target})
    target_include_directories(${target} PRIVATE ${voxway_SOURCE_DIR}/include)
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE OFF)
    list(APPEND voxway_sources $<TARGET_OBJECTS:${target}>)
  endforeach()
  set_target_properties(voxway PROPERTIES SOURCES "${voxway_sources}")
  foreach(target voxway_cold voxway_cold_quiet voxway_wire voxway_wasm runtime_wasm follow_wasm)
    target_compile_options(${target} PRIVATE ${small})
  endforeach()
  foreach(target voxway_quiet voxway_cold_quiet)
    target_compile_options(${target} PRIVATE -fignore-exceptions)
  endforeach()
  # Inlining small functions gives most of the speed of -O2, in far fewer bytes.
  target_compile_options(voxway_quiet PRIVATE ${small} "SHELL:-mllvm -inline-threshold=30")
  include(plans.cmake)
  target_include_directories(voxway SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  set_target_properties(voxway voxway_scenes voxway_wire voxway_wasm runtime_wasm follow_wasm grid_wasm ifc_wasm scenes_wasm
                        PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endif()
