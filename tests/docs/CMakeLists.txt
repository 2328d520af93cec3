# Every C++ example of the manual, as one program. `./test.sh docs` builds and runs it.
file(GLOB pages CONFIGURE_DEPENDS ${voxway_SOURCE_DIR}/README.md ${voxway_SOURCE_DIR}/docs/*.md)
add_custom_command(OUTPUT examples.cpp DEPENDS examples.py ${pages}
                   COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/examples.py --write-cpp examples.cpp)
add_executable(docs_examples EXCLUDE_FROM_ALL examples.cpp)
target_compile_options(docs_examples PRIVATE -O0)
target_link_libraries(docs_examples PRIVATE voxway::io)
