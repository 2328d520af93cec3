find_package(CLI11 CONFIG REQUIRED)
find_package(fmt CONFIG REQUIRED)
find_package(nlohmann_json CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(httplib REQUIRED IMPORTED_TARGET cpp-httplib)

voxway_sources(sources .)
add_executable(voxway_cli ${sources})
voxway_configure(voxway_cli)
voxway_unoptimised_if_sanitised(voxway_cli)
set_target_properties(voxway_cli PROPERTIES OUTPUT_NAME voxway RUNTIME_OUTPUT_DIRECTORY ${voxway_BINARY_DIR})
target_link_libraries(voxway_cli PRIVATE voxway::voxway voxway::io voxway_scenes CLI11::CLI11 fmt::fmt
                                         nlohmann_json::nlohmann_json TBB::tbb PkgConfig::httplib)

# Arguments are parsed once, and optimising CLI11 takes longer than the rest of the command does to compile.
set_source_files_properties(arguments.cpp PROPERTIES COMPILE_OPTIONS -O0
                            COMPILE_DEFINITIONS VOXWAY_VERSION="${voxway_VERSION}")
