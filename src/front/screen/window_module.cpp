#include "front/screen/window_module.hpp"

#include <dlfcn.h>

#include "host/program_parts.hpp"

namespace faden::front {

OpenedDevice open_window(const PictureReader& read_picture) {
  const auto path = program_part("faden-window.so");
  if (!path) {
    return Error{"this faden has no window, as faden-window.so is missing",
                 "build it with SDL2, SDL2_ttf, SDL2_image, SDL2_mixer and fontconfig installed"};
  }
  // Never closed, as the libraries behind it leave handlers to run at exit.
  void* module = dlopen(path->c_str(), RTLD_NOW);
  void* entry = module != nullptr ? dlsym(module, "faden_open_window") : nullptr;
  if (entry == nullptr) return Error{std::string("cannot load the window: ") + dlerror()};
  OpenedDevice opened = Error{};
  reinterpret_cast<decltype(&faden_open_window)>(entry)(read_picture, opened);
  return opened;
}

}  // namespace faden::front
