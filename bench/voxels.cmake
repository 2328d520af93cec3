# The baselines get every instruction of this processor, which the portable library does not.
target_sources(bench_voxels PRIVATE voxels/baselines.cpp)
set_source_files_properties(voxels/baselines.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native")
