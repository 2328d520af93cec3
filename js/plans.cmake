# The command's readers of DXF and IMDF, for the viewer. Their libraries are shown as Highway's is.
foreach(header fmt/core.h nlohmann/json.hpp)
  cmake_path(GET header PARENT_PATH library)
  find_path(VOXWAY_${library}_PARENT ${header} PATHS /usr/include /usr/local/include /opt/homebrew/include
            NO_CMAKE_FIND_ROOT_PATH)
  # The npm package is built without them.
  if(VOXWAY_${library}_PARENT)
    file(CREATE_LINK ${VOXWAY_${library}_PARENT}/${library} ${CMAKE_CURRENT_BINARY_DIR}/include/${library} SYMBOLIC)
  endif()
endforeach()

file(GLOB readers ${voxway_SOURCE_DIR}/src/io/dxf/*.cpp)
foreach(name file json json_view limits text map/clipping map/geo map/geojson_features map/imdf
             map/imdf_openings map/osm_tags map/venue_doors map/venue_level model/model_builder model/read_options model/triangulate)
  list(APPEND readers ${voxway_SOURCE_DIR}/src/io/${name}.cpp)
endforeach()
target_sources(plans_wasm PRIVATE ${readers})
set_source_files_properties(${readers} PROPERTIES UNITY_GROUP readers)
target_include_directories(plans_wasm SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_compile_definitions(plans_wasm PRIVATE FMT_HEADER_ONLY)
target_compile_options(plans_wasm PRIVATE -O1)
set_target_properties(plans_wasm PROPERTIES POSITION_INDEPENDENT_CODE OFF)
