if(NOT TARGET faden_window)
  return()
endif()

# The script runs this program too, as it needs a display.
add_executable(window_test window_test.cpp)
target_link_libraries(window_test PRIVATE faden_test_support faden_front faden_load faden_window)
faden_script_test(window test_window.py)
set_property(TEST window APPEND PROPERTY ENVIRONMENT "WINDOW_TEST=$<TARGET_FILE:window_test>")
