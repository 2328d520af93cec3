# Each example is a program and a test: it has to print what its comment says.
function(voxway_example source library output)
  cmake_path(GET source STEM name)
  add_executable(example_${name} ${source})
  target_link_libraries(example_${name} PRIVATE ${library})
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION "${output}")
endfunction()

voxway_example(neighbours.cpp voxway::voxway "7 neighbours, 26 when wrapped\r?\n2 units of heat")
voxway_example(search.cpp voxway::voxway "cost 8.41421 through 9 cells\r?\nunreachable")

# Neither a C program nor Mono has the sanitizers' runtime.
if(CMAKE_CXX_FLAGS MATCHES -fsanitize)
  return()
endif()
set(routes "8.0 m, and 8.5 m round the crate\r?\n")
voxway_example(c/room.c voxway::c "${routes}arrived")
set_target_properties(example_room PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF RUNTIME_OUTPUT_DIRECTORY ${voxway_BINARY_DIR}/c)
target_compile_options(example_room PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-Wall -Wextra -pedantic-errors>)

if(NOT CMAKE_CROSSCOMPILING)
  add_test(NAME example_csharp WORKING_DIRECTORY ${voxway_BINARY_DIR}/c
           COMMAND sh -c "mcs -warnaserror -nowarn:649 -out:Room.exe \"$0\" && mono Room.exe" ${CMAKE_CURRENT_SOURCE_DIR}/c/Room.cs)
  set_tests_properties(example_csharp PROPERTIES PASS_REGULAR_EXPRESSION "${routes}there is no obstacle 99")
endif()
