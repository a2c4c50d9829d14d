find_package(GTest REQUIRED)
add_compile_definitions(OLDGPU_SOURCE="${PROJECT_SOURCE_DIR}")

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(oldgpu_tests ${sources})
target_compile_options(oldgpu_tests PRIVATE -O0) # They compile twice as fast.
target_link_libraries(oldgpu_tests PRIVATE oldgpu_pipeline oldgpu_retarget GTest::gmock
                                           GTest::gtest_main)
add_test(NAME unit COMMAND oldgpu_tests)

if(OLDGPU_SANITIZE)
  foreach(name binary fatbin paste rewrite version zip)
    add_executable(fuzz_${name} fuzz/entry.cpp fuzz/${name}.cpp)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_libraries(fuzz_${name} PRIVATE oldgpu_doctor oldgpu_retarget)
  endforeach()
endif()
