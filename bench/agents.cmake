target_sources(bench_agents PRIVATE harness/trips.cpp)
target_link_libraries(bench_agents PRIVATE voxway::io voxway_bench_recast)
