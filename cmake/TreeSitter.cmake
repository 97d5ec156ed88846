# tree-sitter and its grammars. Distributions lack the grammars, and analyzer/syntax repairs the
# faults of these exact versions, so all are built from their makers' npm packages.

function(att_unpack_npm name version sha256 result)
  att_download(folder NPM ${name}@${version} ${name}-${version}.tgz ${sha256})
  att_licence(${name} "${folder}/LICENSE")
  set(${result} "${folder}" PARENT_SCOPE)
endfunction()

att_unpack_npm(tree-sitter 0.25.1
  07aeba8dd71630e7e72b2d4ca3bd2680c3471824100cc5ebff44e78a6ed0b6d3 runtime)
set(runtime "${runtime}/vendor/tree-sitter/lib")
att_licence(tree-sitter-unicode "${runtime}/src/unicode/LICENSE")
add_library(tree_sitter STATIC "${runtime}/src/lib.c")
target_include_directories(tree_sitter SYSTEM PUBLIC "${runtime}/include" PRIVATE "${runtime}/src")
target_compile_definitions(tree_sitter PRIVATE _POSIX_C_SOURCE=200112L _DEFAULT_SOURCE _DARWIN_C_SOURCE)
if(ATT_SANITIZE AND CMAKE_C_COMPILER_ID MATCHES Clang)  # The grammars write `()` for `(void)`.
  target_compile_options(tree_sitter PRIVATE -fno-sanitize=function)
endif()

function(att_grammar language version sha256)
  att_unpack_npm(tree-sitter-${language} ${version} ${sha256} folder)
  add_library(tree_sitter_${language} STATIC "${folder}/src/parser.c" "${folder}/src/scanner.c")
  target_include_directories(tree_sitter_${language} PRIVATE "${folder}/src")
  set_target_properties(tree_sitter_${language} PROPERTIES UNITY_BUILD OFF)
  target_link_libraries(tree_sitter_${language} PUBLIC tree_sitter)
endfunction()

att_grammar(python 0.25.0 63b76b3fa8181fd79eaad4abcdb21e2babcb504dbfc7710a89934fa456d26096)
att_grammar(bash 0.25.1 d4b2819508ea97cb8953fff7e304a610d443007bd395c8f03a15de9a8ae4a6f9)
