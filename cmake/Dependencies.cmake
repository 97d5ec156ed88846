# Every library goes into the binary, so that any build can be packaged or copied to another host.
# The system's copy is used if it is static or only headers. Otherwise a pinned source is built.

option(ATT_SYSTEM_LIBRARIES "Look for installed libraries before downloading them" ON)

include(${CMAKE_CURRENT_LIST_DIR}/Download.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/TreeSitter.cmake)

find_package(Threads REQUIRED)
if(WIN32)  # It converts with its own code pages.
  add_library(Iconv::Iconv INTERFACE IMPORTED)
else()
  find_package(Iconv REQUIRED)
endif()

function(att_system_licence name debian_package)
  find_file(licence NO_CACHE PATH_SUFFIXES share NAMES doc/${debian_package}/copyright
            ${name}/copyright licenses/${name}/LICENSE)
  if(licence)
    att_licence(${name} "${licence}")
  else()
    message(STATUS "No licence text for the installed ${name}: packages of this build will lack it")
  endif()
endfunction()

# Defines `target` if the system has the static library, and a header of a recent enough release.
function(att_find_static name target header debian_package)
  find_path(headers ${header} NO_CACHE)
  find_library(archive lib${name}.a NO_CACHE)
  if(headers AND archive)
    add_library(${target} INTERFACE IMPORTED)
    target_include_directories(${target} INTERFACE "${headers}")
    target_link_libraries(${target} INTERFACE "${archive}")
    att_system_licence(${name} ${debian_package})
  endif()
endfunction()

function(att_header_library target headers)
  add_library(${target} INTERFACE IMPORTED)
  target_include_directories(${target} INTERFACE "${headers}")
endfunction()

function(att_static_library name headers)
  add_library(${name} STATIC ${ARGN})
  target_include_directories(${name} SYSTEM PUBLIC "${headers}")
  set_target_properties(${name} PROPERTIES UNITY_BUILD OFF)
endfunction()

if(ATT_SYSTEM_LIBRARIES)
  att_find_static(fmt fmt::fmt fmt/std.h libfmt-dev)
  att_find_static(yaml-cpp yaml-cpp::yaml-cpp yaml-cpp/depthguard.h libyaml-cpp-dev)
  att_find_static(utf8proc utf8proc utf8proc.h libutf8proc-dev)
  att_find_static(z zlib zlib.h zlib1g-dev)
  find_package(nlohmann_json 3.9 QUIET)
  find_package(CLI11 2 QUIET)
  find_path(toml_headers toml++/impl/parser.inl NO_CACHE)
  find_path(xxhash_headers xxh3.h NO_CACHE)
endif()

if(NOT TARGET fmt::fmt)
  att_download(source
    DEBIAN fmtlib fmtlib_9.1.0+ds1.orig.tar.gz
      84ce1c2d0be3a9863935137969dcec6970125caac032f82474640bfc81463583
    URL https://github.com/fmtlib/fmt/archive/refs/tags/9.1.0.tar.gz fmt-9.1.0.tar.gz
      5dea48d1fcddc3ec571ce2058e13910a0d4a6bab4cc09a809d8b1dd1c88ae6f2)
  att_static_library(fmt "${source}/include" "${source}/src/format.cc")
  # Clang 20 and later reject this release's compile-time checks of format strings.
  if(CMAKE_CXX_COMPILER_ID MATCHES Clang)
    target_compile_definitions(fmt PUBLIC FMT_CONSTEVAL=)
  endif()
  add_library(fmt::fmt ALIAS fmt)
  att_licence(fmt "${source}/LICENSE.rst")
endif()

if(NOT TARGET yaml-cpp::yaml-cpp)
  att_download(source
    DEBIAN yaml-cpp yaml-cpp_0.7.0+dfsg.orig.tar.xz
      dc63708605404e0b963e0ca3a9619d1c8270eda2839603e6fa0384e5e51e5312
    URL https://github.com/jbeder/yaml-cpp/archive/refs/tags/yaml-cpp-0.7.0.tar.gz
      yaml-cpp-0.7.0.tar.gz 43e6a9fcb146ad871515f0d0873947e5d497a1c9c60c58cb102a97b47208b7c3)
  # One file compiles several times faster, and can add the header that GCC 15 finds missing.
  file(GLOB parts RELATIVE "${source}/src" "${source}/src/*.cpp")
  list(TRANSFORM parts REPLACE "(.+)" "#include \"\\1\"\n")
  string(JOIN "" text "#include <cstdint>\n" ${parts})
  file(CONFIGURE OUTPUT _deps/yaml.cpp CONTENT "${text}")
  att_static_library(yaml "${source}/include" "${PROJECT_BINARY_DIR}/_deps/yaml.cpp")
  target_include_directories(yaml SYSTEM PRIVATE "${source}/src")
  target_compile_definitions(yaml PUBLIC YAML_CPP_STATIC_DEFINE)
  add_library(yaml-cpp::yaml-cpp ALIAS yaml)
  att_licence(yaml-cpp "${source}/LICENSE")
endif()

if(NOT TARGET utf8proc)
  set(sha256 a0a60a79fe6f6d54e7d411facbfcc867a6e198608f2cd992490e46f04b1bcecc)
  att_download(source
    DEBIAN utf8proc utf8proc_2.8.0.orig.tar.gz ${sha256}
    URL https://github.com/JuliaStrings/utf8proc/archive/refs/tags/v2.8.0.tar.gz
      utf8proc-2.8.0.tar.gz ${sha256})
  att_static_library(utf8proc "${source}" "${source}/utf8proc.c")
  att_licence(utf8proc "${source}/LICENSE.md")
  target_compile_definitions(utf8proc PRIVATE UTF8PROC_STATIC)
endif()
target_compile_definitions(utf8proc INTERFACE UTF8PROC_STATIC)

if(NOT TARGET zlib)
  att_download(source
    DEBIAN zlib zlib_1.2.13.dfsg.orig.tar.bz2
      71feb7947e3c00ef125f83b79a4e529bde31171e5babe48b391f06758d1ab0a1
    URL https://github.com/madler/zlib/releases/download/v1.2.13/zlib-1.2.13.tar.gz
      zlib-1.2.13.tar.gz b3a24de97a8fdbc835b9833169501030b8977031bcb54b3b3ac13740f846ab30)
  set(parts adler32.c crc32.c inffast.c inflate.c inftrees.c zutil.c)  # It only has to inflate.
  list(TRANSFORM parts PREPEND "${source}/")
  att_static_library(zlib "${source}" ${parts})
  # This release takes today's macOS for the classic one, and would define fdopen away.
  target_compile_definitions(zlib PRIVATE fdopen=fdopen)
  att_licence(z "${source}/LICENSE")
endif()

if(TARGET nlohmann_json::nlohmann_json)
  att_system_licence(nlohmann-json nlohmann-json3-dev)
else()
  set(sha256 d69f9deb6a75e2580465c6c4c5111b89c4dc2fa94e3a85fcd2ffcd9a143d9273)
  att_download(source
    DEBIAN nlohmann-json3 nlohmann-json3_3.11.2.orig.tar.gz ${sha256}
    URL https://github.com/nlohmann/json/archive/refs/tags/v3.11.2.tar.gz json-3.11.2.tar.gz
      ${sha256})
  att_header_library(nlohmann_json::nlohmann_json "${source}/include")
  att_licence(nlohmann-json "${source}/LICENSE.MIT")
endif()

if(TARGET CLI11::CLI11)
  att_system_licence(cli11 libcli11-dev)
else()
  att_download(source
    DEBIAN cli11 cli11_2.1.2+ds.orig.tar.xz
      8143d20b688e98ccce8e24562d3b68e5f47c12e896c42c7ca8553dbde5bed55d
    URL https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.1.2.tar.gz CLI11-2.1.2.tar.gz
      26291377e892ba0e5b4972cdfd4a2ab3bf53af8dac1f4ea8fe0d1376b625c8cb)
  att_header_library(CLI11::CLI11 "${source}/include")
  att_licence(cli11 "${source}/LICENSE")
endif()

if(toml_headers)
  att_system_licence(tomlplusplus libtomlplusplus-dev)
else()
  # Only headers are taken from the Debian package, so it serves every processor.
  att_download(source
    DEBIAN libtomlplusplus-dev libtomlplusplus-dev_3.3.0+ds-1_amd64.deb
      2779cce0001466dcf60eb6262ff68a888d49f9e30aee80c499d1d4f6f9f6e12e
    URL https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.3.0.tar.gz
      tomlplusplus-3.3.0.tar.gz fc1a5eb410f3c67e90e5ad1264a1386d020067cfb01b633cc8c0441789aa6cf2)
  set(toml_headers "${source}/include")
  file(GLOB text "${source}/LICENSE" "${source}/share/doc/*/copyright")
  att_licence(tomlplusplus "${text}")
endif()
# Bad input makes some of its assertions false, and its test for white space meets "unreachable" code
# for letters such as é and 。. Either would be undefined behaviour.
file(CONFIGURE OUTPUT _deps/toml.cpp CONTENT [[
#undef NDEBUG
#define TOML_ASSERT(claim) static_assert(true)
#define TOML_IMPLEMENTATION
#include <cstdint>
#include <toml++/impl/preprocessor.h>
#pragma push_macro("TOML_UNREACHABLE")
#undef TOML_UNREACHABLE
#define TOML_UNREACHABLE return false
#include <toml++/impl/unicode_autogenerated.h>
#pragma pop_macro("TOML_UNREACHABLE")
#include <toml++/toml.h>
]])
att_static_library(toml "${toml_headers}" "${PROJECT_BINARY_DIR}/_deps/toml.cpp")
target_compile_definitions(toml PUBLIC TOML_HEADER_ONLY=0)
add_library(tomlplusplus::tomlplusplus ALIAS toml)

if(xxhash_headers)
  att_system_licence(xxhash libxxhash-dev)
else()
  set(sha256 3bb6b7d6f30c591dd65aaaff1c8b7a5b94d81687998ca9400082c739a690436c)
  att_download(xxhash_headers
    DEBIAN xxhash xxhash_0.8.1.orig.tar.gz ${sha256}
    URL https://github.com/Cyan4973/xxHash/archive/v0.8.1.tar.gz xxHash-0.8.1.tar.gz ${sha256})
  att_licence(xxhash "${xxhash_headers}/LICENSE")
endif()
att_header_library(xxhash "${xxhash_headers}")

# It takes the place of malloc in the programs that link it. The sanitisers have their own.
add_library(allocator INTERFACE)
if(CMAKE_SYSTEM_NAME STREQUAL Linux AND NOT ATT_SANITIZE)
  att_download(source
    DEBIAN mimalloc mimalloc_2.0.9+ds.orig.tar.xz
      cbc9d207ff105ad1f0cb739c378076143a6452b8d0624309cea0abfb040e972b
    URL https://github.com/microsoft/mimalloc/archive/refs/tags/v2.0.9.tar.gz mimalloc-2.0.9.tar.gz
      4a29edae32a914a706715e2ac8e7e4109e25353212edeed0888f4e3e15db5850)
  # As C++, so that `new` throws when memory runs out.
  file(CONFIGURE OUTPUT _deps/mimalloc.cpp CONTENT "#include \"${source}/src/static.c\"\n")
  add_library(mimalloc OBJECT "${PROJECT_BINARY_DIR}/_deps/mimalloc.cpp")
  target_include_directories(mimalloc PRIVATE "${source}/include")
  target_compile_definitions(mimalloc PRIVATE MI_MALLOC_OVERRIDE NDEBUG)
  target_compile_options(mimalloc PRIVATE -O2 -w -fno-builtin-malloc -ftls-model=initial-exec)
  set_target_properties(mimalloc PROPERTIES UNITY_BUILD OFF INTERPROCEDURAL_OPTIMIZATION OFF)
  target_link_libraries(allocator INTERFACE $<TARGET_OBJECTS:mimalloc>)
  att_licence(mimalloc "${source}/LICENSE")
endif()
