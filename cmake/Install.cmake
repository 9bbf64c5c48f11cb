# All that is installed, without the tests and benchmarks.
add_custom_target(faden_product)
add_dependencies(faden_product faden faden_library faden_manual_files)

# The program looks for its parts in ../lib/faden, so these two folders are fixed.
install(TARGETS faden DESTINATION bin)
if(TARGET faden_window_module)
  install(TARGETS faden_window_module DESTINATION lib/faden)
endif()
if(TARGET faden_web)
  add_dependencies(faden_product faden_web faden_studio)
  foreach(part web.wasm hints.wasm studio.wasm studio.part)
    install(FILES ${PROJECT_BINARY_DIR}/faden-${part} DESTINATION lib/faden OPTIONAL)
  endforeach()
  install(CODE "if(NOT EXISTS [[${PROJECT_BINARY_DIR}/faden-web.wasm]])
    message(WARNING \"This faden cannot export web pages. Run 'tools/install web', then build and install again.\")
  endif()")
endif()

# The program has these built in. The copies are to be read, and to start from.
install(DIRECTORY stories languages DESTINATION ${CMAKE_INSTALL_DATADIR}/faden PATTERN pictures EXCLUDE)
foreach(folder ${CMAKE_INSTALL_DATADIR}/faden ${CMAKE_INSTALL_DOCDIR})
  install(DIRECTORY editors DESTINATION ${folder} PATTERN node_modules EXCLUDE PATTERN *.vsix EXCLUDE)
endforeach()
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE)
# The manual links to these, and to editors/.
install(DIRECTORY include TYPE DOC)
install(FILES fuzz/README.md DESTINATION ${CMAKE_INSTALL_DOCDIR}/fuzz)
install(FILES stories/thread.faden DESTINATION ${CMAKE_INSTALL_DOCDIR}/stories)
install(FILES tools/packages DESTINATION ${CMAKE_INSTALL_DOCDIR}/tools)
install(FILES README.md CHANGELOG.md ARCHITECTURE.md CONTRIBUTING.md LICENSE TYPE DOC)

set(manual ${PROJECT_BINARY_DIR}/src/manual)
install(FILES ${manual}/faden.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${manual}/faden.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME faden)
install(FILES ${manual}/faden.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)
# Below /usr Debian's zsh reads only the second, and the prefix is not known until installation.
foreach(folder site-functions vendor-completions)
  install(FILES ${manual}/faden.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/${folder} RENAME _faden)
endforeach()
