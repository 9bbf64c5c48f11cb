# A sanitized build is not for installing.
if(FADEN_SANITIZE)
  return()
endif()

faden_script_test(install test_install.py)
