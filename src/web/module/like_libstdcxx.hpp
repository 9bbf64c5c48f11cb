#pragma once

// With libstdc++ the iterators of arrays and string views are pointers, and the linter has the code say so.
// This makes them pointers in libc++ too. Both are templates, so its compiled part is not affected.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW
// With this, libc++ 19 finds `pair = {}` ambiguous.
#undef _LIBCPP_ABI_TRIVIALLY_COPYABLE_PAIR
