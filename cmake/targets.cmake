# Most of a file's time to compile goes into the headers of libraries, so this more than halves a full build. Turn it
# off to rebuild less after an edit.
option(VOXWAY_UNITY "Compile the files of each folder as one unit" ON)

# Settings that every target of the project shares.
function(voxway_configure target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF POSITION_INDEPENDENT_CODE ON)
  target_include_directories(${target} PRIVATE ${voxway_SOURCE_DIR}/src)
  # Fused multiply-adds would make native and WebAssembly results differ.
  if(MSVC)
    target_compile_options(${target} PRIVATE /fp:precise /utf-8 /bigobj)
  elseif(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    target_compile_options(${target} PRIVATE -Wall -Wextra -ffp-contract=off -fno-math-errno)
    if(NOT APPLE AND NOT WIN32)
      target_compile_options(${target} PRIVATE -fno-semantic-interposition)
    endif()
  endif()
  # The private names of a unit's files have to differ. A file with options or definitions of its own stays apart.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${VOXWAY_UNITY} UNITY_BUILD_MODE GROUP)
  if(VOXWAY_UNITY)
    # GCC takes a source that is included for a header, where a member of a private type would be a fault.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-subobject-linkage>)
  endif()
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# For code that takes longer to optimise with AddressSanitizer's checks than its tests take to run.
function(voxway_unoptimised_if_sanitised target)
  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_compile_options(${target} PRIVATE -O0)
  endif()
endfunction()

# Sets `out` to the .cpp files in and below the given folders.
function(voxway_sources out)
  list(TRANSFORM ARGN APPEND /*.cpp OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS ${patterns})
  set(${out} ${files} PARENT_SCOPE)
endfunction()
