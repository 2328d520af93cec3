cmake_minimum_required(VERSION 3.25)
project(fetches_voxway CXX)

include(FetchContent)
FetchContent_Declare(voxway GIT_REPOSITORY ${VOXWAY_URL} GIT_TAG ${VOXWAY_COMMIT})
FetchContent_MakeAvailable(voxway)
add_executable(job job.cpp)
target_link_libraries(job PRIVATE voxway::voxway)
