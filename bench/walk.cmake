target_sources(bench_walk PRIVATE harness/trips.cpp walk/slack.cpp walk/stages.cpp ../tests/oracles/safety.cpp)
target_include_directories(bench_walk PRIVATE ../tests)
target_link_libraries(bench_walk PRIVATE voxway::io voxway_bench_recast)
