#pragma once

// This libc++ is built without threads, and so has no locks. With one thread they have nothing to do.
#include <version>
#ifdef _LIBCPP_HAS_NO_THREADS
namespace std {
struct mutex {
  void lock() {}
  void unlock() {}
};
struct scoped_lock {
  explicit scoped_lock(mutex& /*held*/) {}
};
}  // namespace std
#endif
