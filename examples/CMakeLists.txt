# Each example is a program and a test: it has to print what its comment says.
function(voxway_example name output)
  add_executable(example_${name} ${name}.cpp)
  target_link_libraries(example_${name} PRIVATE voxway::voxway)
  add_test(NAME example_${name} COMMAND example_${name})
  set_tests_properties(example_${name} PROPERTIES PASS_REGULAR_EXPRESSION ${output})
endfunction()

voxway_example(neighbours "7 neighbours, 26 when wrapped\n2 units of heat")
voxway_example(search "cost 8.41421 through 9 cells\nunreachable")
