cmake_minimum_required(VERSION 3.25)
project(uses_installed_voxway CXX)

find_package(voxway 1 REQUIRED)
add_executable(job job.cpp)
target_link_libraries(job PRIVATE voxway::io)
add_executable(mesh_job mesh_job.cpp)
target_link_libraries(mesh_job PRIVATE voxway::io_mesh)
