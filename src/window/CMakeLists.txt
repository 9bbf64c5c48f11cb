option(FADEN_WINDOW "Build the window, if SDL2 is installed" ON)
if(FADEN_WINDOW)
  pkg_check_modules(sdl IMPORTED_TARGET GLOBAL sdl2>=2.0.22 SDL2_ttf>=2.0.18 SDL2_image SDL2_mixer fontconfig)
endif()
if(NOT FADEN_WINDOW OR NOT sdl_FOUND)
  return()
endif()

# It uses only headers of the other folders, so that the module holds no second copy of them.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_library(faden_window OBJECT ${sources})
target_link_libraries(faden_window PUBLIC faden_options PkgConfig::sdl)
set_target_properties(faden_window PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

add_library(faden_window_module MODULE)
target_link_libraries(faden_window_module PRIVATE faden_window)
set_target_properties(faden_window_module PROPERTIES
  OUTPUT_NAME faden-window PREFIX "" LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
add_dependencies(faden faden_window_module)
