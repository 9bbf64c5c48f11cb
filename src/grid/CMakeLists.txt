faden_module(grid USES base)
# In a unity build g++ takes path.cpp for a header, which must not use its own anonymous namespace.
target_compile_options(faden_grid PRIVATE $<$<AND:$<CXX_COMPILER_ID:GNU>,$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wno-subobject-linkage>)
