#pragma once

#include <functional>
#include <memory>
#include <string>

#include "front/screen/device.hpp"

// The window is a module of its own, so that commands which open none neither load SDL nor need it.
namespace faden::front {

using PictureReader = std::function<Result<std::string>(const std::string& path)>;
using OpenedDevice = Result<std::unique_ptr<Device>>;

// Loads the module, from beside the program or from ../lib/faden/.
OpenedDevice open_window(const PictureReader& read_picture);

}  // namespace faden::front

// The module's one entry.
extern "C" __attribute__((visibility("default"))) void faden_open_window(
    const faden::front::PictureReader& read_picture, faden::front::OpenedDevice& opened);
