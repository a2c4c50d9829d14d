# One static library for each folder. tests/system/test_layout.py holds includes to the same order.
function(oldgpu_module name)
  cmake_parse_arguments(module "" "" "USES;LINKS" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  list(TRANSFORM module_USES PREPEND oldgpu_)
  add_library(oldgpu_${name} STATIC ${sources})
  target_include_directories(oldgpu_${name} PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
  target_link_libraries(oldgpu_${name} PUBLIC ${module_USES} ${module_LINKS})
endfunction()

oldgpu_module(base LINKS fmt::fmt PkgConfig::pcre2)
oldgpu_module(cuda USES base LINKS PkgConfig::lz4 PkgConfig::zstd)
oldgpu_module(sys USES base LINKS spdlog::spdlog OpenSSL::Crypto Threads::Threads ${CMAKE_DL_LIBS})
oldgpu_module(binary USES base sys LINKS LibArchive::LibArchive ZLIB::ZLIB)
oldgpu_module(net USES base sys LINKS CURL::libcurl PkgConfig::git2)
oldgpu_module(catalog USES base cuda sys LINKS yaml-cpp::yaml-cpp)
oldgpu_module(plan USES base cuda sys catalog LINKS nlohmann_json::nlohmann_json)
oldgpu_module(host USES base cuda sys plan)
oldgpu_module(store USES base sys binary net plan)
oldgpu_module(build USES base sys binary net plan store)
oldgpu_module(verify USES base cuda sys binary catalog plan)
oldgpu_module(retarget USES base cuda sys binary catalog verify)
oldgpu_module(package USES base sys binary plan)
oldgpu_module(find USES base cuda sys binary catalog plan verify)
oldgpu_module(doctor USES base cuda catalog plan host verify find)
oldgpu_module(pipeline USES base cuda sys binary net catalog plan host store build verify package find doctor)
oldgpu_module(cli USES base cuda sys binary catalog plan host store build verify retarget find doctor pipeline
              LINKS CLI11::CLI11)

add_executable(oldgpu cli/main.cpp)
target_link_libraries(oldgpu PRIVATE oldgpu_cli)
set_source_files_properties(cli/parser.cpp pipeline/bug_report.cpp PROPERTIES COMPILE_DEFINITIONS
                            OLDGPU_VERSION="${PROJECT_VERSION}")

# The program finds its data at ../share/oldgpu, or at share/oldgpu in the build folder.
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/share")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}" "${PROJECT_BINARY_DIR}/share/oldgpu" SYMBOLIC)
