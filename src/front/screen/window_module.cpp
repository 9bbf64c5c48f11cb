#include "front/screen/window_module.hpp"

#include <dlfcn.h>

#include <filesystem>

namespace faden::front {

OpenedDevice open_window(const PictureReader& read_picture) {
  std::error_code ignored;
  const std::filesystem::path folder = std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path();
  for (const char* place : {"faden-window.so", "../lib/faden/faden-window.so"}) {
    if (folder.empty() || !std::filesystem::exists(folder / place, ignored)) continue;
    // Never closed, as the libraries behind it leave handlers to run at exit.
    void* module = dlopen((folder / place).c_str(), RTLD_NOW);
    void* entry = module != nullptr ? dlsym(module, "faden_open_window") : nullptr;
    if (entry == nullptr) return Error{std::string("cannot load the window: ") + dlerror()};
    OpenedDevice opened = Error{};
    reinterpret_cast<decltype(&faden_open_window)>(entry)(read_picture, opened);
    return opened;
  }
  return Error{"this faden has no window, as faden-window.so is missing",
               "build it with SDL2, SDL2_ttf, SDL2_image and fontconfig installed"};
}

}  // namespace faden::front
