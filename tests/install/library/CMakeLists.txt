cmake_minimum_required(VERSION 3.25)
project(uses_installed_voxway CXX)

find_package(voxway 1 REQUIRED)
add_executable(job job.cpp)
target_link_libraries(job PRIVATE voxway::io)
