# The package, as it can be imported from this folder of the build.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module REQUIRED)
find_package(pybind11 CONFIG REQUIRED)
find_package(TBB CONFIG REQUIRED)

voxway_sources(sources binding)
Python_add_library(voxway_python MODULE WITH_SOABI ${sources})
voxway_configure(voxway_python)
target_link_libraries(voxway_python PRIVATE voxway::io pybind11::headers TBB::tbb)
target_compile_definitions(voxway_python PRIVATE VOXWAY_VERSION="${voxway_VERSION}")
# It only passes values on, and -O1 compiles in half the time.
target_compile_options(voxway_python PRIVATE -O1)
set_target_properties(voxway_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY voxway CXX_VISIBILITY_PRESET hidden)
foreach(file __init__.py _display.py)
  configure_file(voxway/${file} voxway/${file} COPYONLY)
endforeach()

install(TARGETS voxway_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)
