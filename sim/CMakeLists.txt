find_package(Threads REQUIRED)  # A static oneTBB needs it, and does not look for it.
find_package(TBB REQUIRED)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(hwy REQUIRED)

# What any file that includes the engine's private headers must be compiled with.
add_library(foretick_sim_internals INTERFACE)
target_include_directories(foretick_sim_internals INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/src)
target_link_libraries(foretick_sim_internals INTERFACE TBB::tbb Eigen3::Eigen hwy::hwy)
target_compile_options(foretick_sim_internals INTERFACE ${foretick_float_flags})
# Without this, a prefetch for writing is one for reading, and leaves the line in another core's
# cache. An x86-64 processor that lacks the instruction ignores it.
if(foretick_gnu_x86_64)
  target_compile_options(foretick_sim_internals INTERFACE -mprfchw)
endif()

# Vectors of no fixed size cannot be members of a struct, so those processors use NEON. Highway 1.0
# does not compile if a host's -march gives it AVX3_DL, which the kernels have no use for.
target_compile_definitions(foretick_sim_internals INTERFACE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_AVX3_DL)")

if(foretick_gnu_x86_64)
  # Uses no new instruction. The generic tuning clears and copies small structs with `rep`, which
  # takes longer to start than a kernel takes to run.
  target_compile_options(foretick_sim_internals INTERFACE -mtune=skylake)
endif()

if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # On Windows g++ aligns the stack to 16 bytes, yet stores wider vectors there as if aligned.
  target_compile_options(foretick_sim_internals INTERFACE -Wa,-muse-unaligned-vector-move)
endif()

file(GLOB_RECURSE sources CONFIGURE_DEPENDS src/*.cpp)
foretick_add_library(sim ${sources})
foretick_compile_by_folder(foretick_sim ${sources})
foretick_link_library(sim TBB::tbb hwy::hwy)
target_link_libraries(foretick_sim PRIVATE foretick_sim_internals)
# Eigen gets a namespace of its own, or the linker could swap in a host's copies of its inline
# functions, compiled with other flags.
target_compile_definitions(foretick_sim PRIVATE EIGEN_DONT_VECTORIZE Eigen=ForetickEigen)
