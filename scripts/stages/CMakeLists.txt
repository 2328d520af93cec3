# scripts/draw_stages.sh builds and runs it.
add_executable(draw_stages EXCLUDE_FROM_ALL draw_stages.cpp)
voxway_configure(draw_stages)
target_link_libraries(draw_stages PRIVATE voxway::io voxway_scenes)
