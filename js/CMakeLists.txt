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
  # Standalone, so that js/src/engine.ts is the whole runtime. It supplies the undefined symbols.
  target_link_options(${name}_wasm PRIVATE ${optimisation} --no-entry -sSTANDALONE_WASM -sALLOW_MEMORY_GROWTH
                      -sMAXIMUM_MEMORY=4GB -sERROR_ON_UNDEFINED_SYMBOLS=0 -sWARN_ON_UNDEFINED_SYMBOLS=0
                      -Wl,--wrap=_ZNSt3__220__throw_system_errorEiPKc)
endfunction()

# Few pages need both worlds and grids, so each is a download of its own.
voxway_module(voxway -Oz binding/world.cpp)
voxway_module(grid -Oz binding/search.cpp binding/voxel.cpp)
voxway_module(ifc -O1 binding/ifc.cpp)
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
  set(cold_files "convex_hull|local_clearance|validate|clearance_mesh|component|bake|holes|patch|tile_patch|splice_facets|window_cluster|stitch|slits")
  list(FILTER cold INCLUDE REGEX "/src/([a-z]+/(${cold_files})\\.cpp|(bake/dense|archive|body|site|tour|scene|erode|route|navmesh|text|explain|follow|flight|world|audit)/|crowd/crowd)")
  list(FILTER cold EXCLUDE REGEX "/src/(route/(search|lay|long_section)|navmesh/(navmesh|walk)|follow/follower)\\.")
  # With -Oz, em++ also turns inlining off, which makes this code larger.
  set(small -Oz -finline-functions)
  # They are a target of their own, since a file with options of its own would be left out of the unity build.
  get_target_property(hot voxway SOURCES)
  list(REMOVE_ITEM hot ${cold})
  add_library(voxway_cold OBJECT ${cold})
  voxway_configure(voxway_cold)
  target_include_directories(voxway_cold PRIVATE ${voxway_SOURCE_DIR}/include)
  set_target_properties(voxway PROPERTIES SOURCES "${hot};$<TARGET_OBJECTS:voxway_cold>")
  foreach(target voxway_cold voxway_wire voxway_wasm)
    target_compile_options(${target} PRIVATE ${small})
  endforeach()
  target_include_directories(voxway SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
  set_target_properties(voxway voxway_cold voxway_scenes voxway_wire voxway_wasm grid_wasm ifc_wasm scenes_wasm
                        PROPERTIES POSITION_INDEPENDENT_CODE OFF)
endif()
