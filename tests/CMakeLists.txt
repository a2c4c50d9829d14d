find_package(GTest REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS unit/*.cpp)
add_executable(oldgpu_tests ${sources})
target_compile_definitions(oldgpu_tests PRIVATE OLDGPU_SOURCE="${PROJECT_SOURCE_DIR}")
target_compile_options(oldgpu_tests PRIVATE -O0) # They compile twice as fast.
target_link_libraries(oldgpu_tests PRIVATE oldgpu_cli GTest::gmock GTest::gtest_main)
add_test(NAME unit COMMAND oldgpu_tests)
