voxway_sources(sources . ../draw)
add_library(voxway_io STATIC ${sources})
add_library(voxway::io ALIAS voxway_io)
set_target_properties(voxway_io PROPERTIES EXPORT_NAME io)
voxway_configure(voxway_io)
# All its folders are one unit, since each would read the same large headers.
set_source_files_properties(${sources} PROPERTIES UNITY_GROUP io)

voxway_unoptimised_if_sanitised(voxway_io)

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_library(VOXWAY_CSV_LIBRARY csv REQUIRED)
target_link_libraries(voxway_io PUBLIC voxway)
target_link_libraries(voxway_io PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                                        tinyobjloader::tinyobjloader_double ${VOXWAY_CSV_LIBRARY})

find_package(GIF REQUIRED)
find_package(PNG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(voxway_pangocairo REQUIRED IMPORTED_TARGET pangocairo cairo-svg)
target_link_libraries(voxway_io PRIVATE GIF::GIF PNG::PNG PkgConfig::voxway_pangocairo)

find_package(assimp CONFIG REQUIRED)
find_package(draco CONFIG REQUIRED)
find_package(meshoptimizer CONFIG REQUIRED)
find_package(pugixml CONFIG REQUIRED)
find_package(TinyGLTF CONFIG REQUIRED)
find_package(yaml-cpp CONFIG REQUIRED)
target_link_libraries(voxway_io PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer
                                        pugixml::pugixml TinyGLTF::TinyGLTF yaml-cpp)
foreach(library lzf polyclipping stb turbojpeg zip)
  find_library(VOXWAY_${library}_LIBRARY ${library} REQUIRED)
  target_link_libraries(voxway_io PRIVATE ${VOXWAY_${library}_LIBRARY})
endforeach()

# The IFC reader is a Node.js program. `npm ci && npm run build` in ifc/ prepares it.
set_source_files_properties(
  building/ifc.cpp PROPERTIES COMPILE_DEFINITIONS
  "VOXWAY_IFC_SOURCE=\"${CMAKE_CURRENT_SOURCE_DIR}/building/ifc\";VOXWAY_IFC_INSTALLED=\"${CMAKE_INSTALL_PREFIX}/share/voxway/ifc\""
)
