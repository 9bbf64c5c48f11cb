# faden::faden is one archive of the library's folders. It shows its users include/ and nothing else.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

add_library(faden_library STATIC)
add_library(faden::faden ALIAS faden_library)
foreach(folder IN LISTS faden_library_folders)
  target_sources(faden_library PRIVATE $<TARGET_OBJECTS:faden_${folder}>)
endforeach()
set_target_properties(faden_library PROPERTIES OUTPUT_NAME faden EXPORT_NAME faden LINKER_LANGUAGE CXX)
target_compile_features(faden_library PUBLIC cxx_std_20)
target_include_directories(faden_library SYSTEM PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
# Here the folders bring the libraries that they use. Once installed, fadenConfig.cmake finds and adds those.
target_link_libraries(faden_library PRIVATE $<BUILD_INTERFACE:faden_story>)

if(PROJECT_IS_TOP_LEVEL)
  set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/faden)
  write_basic_package_version_file(fadenConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
  install(TARGETS faden_library EXPORT fadenTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  install(DIRECTORY include/faden TYPE INCLUDE)
  install(EXPORT fadenTargets NAMESPACE faden:: DESTINATION ${config_folder})
  install(FILES cmake/fadenConfig.cmake ${PROJECT_BINARY_DIR}/fadenConfigVersion.cmake DESTINATION ${config_folder})
endif()
