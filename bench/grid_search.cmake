target_link_libraries(bench_grid_search PRIVATE voxway::io)
