# The package, as it can be imported from this folder of the build.
find_package(Python 3.11 COMPONENTS Interpreter Development.Module REQUIRED)
find_package(pybind11 CONFIG REQUIRED)
find_package(Threads REQUIRED)

voxway_sources(sources binding)
Python_add_library(voxway_python MODULE WITH_SOABI ${sources})
voxway_configure(voxway_python)
target_link_libraries(voxway_python PRIVATE voxway::io pybind11::headers Threads::Threads)
target_compile_definitions(voxway_python PRIVATE VOXWAY_VERSION="${voxway_VERSION}")
# It only passes values on, and -O1 compiles in half the time.
target_compile_options(voxway_python PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O1>)
set_target_properties(voxway_python PROPERTIES OUTPUT_NAME _core LIBRARY_OUTPUT_DIRECTORY voxway CXX_VISIBILITY_PRESET hidden)
foreach(file __init__.py _display.py _pickling.py)
  configure_file(voxway/${file} voxway/${file} COPYONLY)
endforeach()

install(TARGETS voxway_python DESTINATION . COMPONENT python EXCLUDE_FROM_ALL)

# A wheel carries the IFC reader, if npm can build it.
if(SKBUILD)
  set(reader ${voxway_SOURCE_DIR}/src/io/building/ifc)
  find_program(VOXWAY_NPM npm)
  if(NOT EXISTS ${reader}/node_modules/.package-lock.json)
    execute_process(COMMAND ${VOXWAY_NPM} ci --ignore-scripts --no-audit --no-fund WORKING_DIRECTORY ${reader})
  endif()
  execute_process(COMMAND ${VOXWAY_NPM} run --silent build WORKING_DIRECTORY ${reader} RESULT_VARIABLE status)
  if(NOT status EQUAL 0)
    message(NOTICE "npm could not build the reader on web-ifc, so IFC is left out")
  endif()
endif()
