# Settings that every target of the project shares.
function(voxway_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${voxway_SOURCE_DIR}/src)
  # Fused multiply-adds would make native and WebAssembly results differ.
  target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno
                                           -fno-semantic-interposition)
  # Under the sanitizers, optimising what seldom runs takes far longer than running it.
  if(target IN_LIST VOXWAY_UNOPTIMISED)
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Sets `out` to the .cpp files in and below the given folders.
function(voxway_sources out)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${out} ${files} PARENT_SCOPE)
endfunction()
