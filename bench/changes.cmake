target_sources(bench_changes PRIVATE harness/trips.cpp)
target_link_libraries(bench_changes PRIVATE voxway::io voxway_bench_recast)
