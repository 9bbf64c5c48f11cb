# The man page and the shells' completions are written from the table of commands, by a program that is not installed.
faden_module(manual USES cli)
add_executable(faden_write_manual main.cpp)
target_link_libraries(faden_write_manual PRIVATE faden_manual)

configure_file(faden.1.in frame.1 @ONLY)
set(files faden.1 faden.bash faden.fish faden.zsh)
add_custom_command(OUTPUT ${files} COMMAND faden_write_manual frame.1 VERBATIM
  DEPENDS faden_write_manual ${CMAKE_CURRENT_BINARY_DIR}/frame.1)
add_custom_target(faden_manual_files ALL DEPENDS ${files})
