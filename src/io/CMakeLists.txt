voxway_sources(sources .)
add_library(voxway_io STATIC ${sources})
add_library(voxway::io ALIAS voxway_io)
set_target_properties(voxway_io PROPERTIES EXPORT_NAME io)
voxway_configure(voxway_io)

find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(tinyobjloader CONFIG REQUIRED)
find_library(VOXWAY_CSV_LIBRARY csv REQUIRED)
target_link_libraries(voxway_io PUBLIC voxway)
target_link_libraries(voxway_io PRIVATE fmt::fmt nlohmann_json::nlohmann_json
                                        tinyobjloader::tinyobjloader_double ${VOXWAY_CSV_LIBRARY})

find_package(GIF REQUIRED)
find_package(PNG REQUIRED)
target_link_libraries(voxway_io PRIVATE GIF::GIF PNG::PNG)
