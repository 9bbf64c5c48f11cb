# A sanitized build is not for installing.
if(FADEN_SANITIZE)
  return()
endif()

faden_script_test(install test_install.py)
# Where no locale is set, Python would set one, and the compiler's cache would then hold nothing that fits.
set_property(TEST install APPEND PROPERTY ENVIRONMENT PYTHONCOERCECLOCALE=0)
