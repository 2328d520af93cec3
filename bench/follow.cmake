target_sources(bench_follow PRIVATE harness/trips.cpp)
target_link_libraries(bench_follow PRIVATE voxway::io voxway_bench_recast)
