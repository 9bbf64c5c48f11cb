#include <SDL_image.h>
#include <gmock/gmock.h>

#include "front/screen/run_shell.hpp"
#include "load/bundled.hpp"
#include "support/test_files.hpp"
#include "window/pictures.hpp"

namespace faden::front {
namespace {

using shell::Screen;

struct Step {
  std::function<void()> act;
  std::function<bool()> is_done;
};

// Runs the real loop in a real window, and takes each step once the one before has shown its effect.
void run_steps(shell::Shell& shell, const std::vector<Step>& steps) {
  SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
  OpenedDevice window = Error{};
  faden_open_window({}, window);
  ASSERT_TRUE(window) << window.error().message;
  std::size_t taken = 0;
  const Uint64 deadline = SDL_GetTicks64() + 120'000;
  run_shell(shell, **window, [&] {
    const bool is_ready = taken == 0 || steps[taken - 1].is_done();
    if (is_ready && taken < steps.size()) {
      steps[taken++].act();
    } else if (is_ready || SDL_GetTicks64() > deadline) {
      EXPECT_TRUE(is_ready) << "step " << taken << " had no effect";
      shell::update(shell, shell::Close{});
    }
  });
}

TEST(Window, LetsTheScreenSaverStart) {
  OpenedDevice window = Error{};
  faden_open_window({}, window);
  ASSERT_TRUE(window) << window.error().message;
  EXPECT_TRUE(SDL_IsScreenSaverEnabled());
}

class Joystick : public ::testing::TestWithParam<SDL_JoystickType> {};

TEST_P(Joystick, IsPluggedInLaterLeadsThroughTheMenusAndRuns) {
  shell::Shell shell = shell::make_shell({}, 1);
  SDL_Joystick* stick = nullptr;
  int index = 0;
  const auto plug_in = [&] {
    index = SDL_JoystickAttachVirtual(GetParam(), 2, 15, 1);
    stick = SDL_JoystickOpen(index);
  };
  const auto button = [&](int number, Uint8 state) {
    return [&, number, state] { SDL_JoystickSetVirtualButton(stick, number, state); };
  };
  const auto release = [&](int number) {
    return Step{button(number, 0), [&, number] { return SDL_JoystickGetButton(stick, number) == 0; }};
  };
  const auto shows = [&](Screen screen) { return [&, screen] { return shell.screen() == screen; }; };
  const auto runner = [&] { return shell.race->race.runners[0]; };
  run_steps(shell, {
                       {plug_in, [] { return SDL_HasEvent(SDL_JOYDEVICEADDED) == SDL_FALSE; }},
                       {button(0, 1), shows(Screen::new_game)},
                       release(0),
                       {button(0, 1), shows(Screen::race_players)},
                       release(0),
                       {button(0, 1), shows(Screen::race)},
                       {[&] { SDL_JoystickSetVirtualAxis(stick, 0, SDL_JOYSTICK_AXIS_MAX); },
                        [&] { return runner().at.x > 0; }},
                       {[&] { SDL_JoystickDetachVirtual(index); }, [&] { return runner().held.empty(); }},
                       {plug_in, [] { return SDL_HasEvent(SDL_JOYDEVICEADDED) == SDL_FALSE; }},
                       {button(1, 1), shows(Screen::really_quit)},
                   });
}

INSTANTIATE_TEST_SUITE_P(Kinds, Joystick,
                         ::testing::Values(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_JOYSTICK_TYPE_FLIGHT_STICK));

class Scenes : public ::testing::Test {
 protected:
  static Result<std::string> read(const std::string& path) { return bundled_files().read(path, 1U << 20U); }

  std::uint32_t pixel(Point at) {
    SDL_RenderFlush(renderer.get());
    return static_cast<const std::uint32_t*>(surface->pixels)[at.y * surface->w + at.x];
  }

  Owned<SDL_Surface> surface{SDL_CreateRGBSurfaceWithFormat(0, 960, 480, 32, SDL_PIXELFORMAT_ARGB8888)};
  Owned<SDL_Renderer> renderer{SDL_CreateSoftwareRenderer(surface.get())};
  Pictures pictures{renderer.get(), read};
  Box room{0, 0, 960, 480};
};

TEST_F(Scenes, AnItemIsDrawnOverTheRoomWithItsTransparency) {
  const Point pot{310, 166};
  ASSERT_EQ(*pictures.draw({{{"mini-kueche.png"}}}, room), 480);
  const std::uint32_t corner = pixel(pot);
  const std::uint32_t middle = pixel(pot + Point{70, 70});
  ASSERT_TRUE(pictures.draw({{{"mini-kueche.png"}, {"mini-kochtopf.png", pot}}}, room));
  EXPECT_EQ(pixel(pot), corner);
  EXPECT_NE(pixel(pot + Point{70, 70}), middle);
}

TEST_F(Scenes, APictureThatCannotBeShownIsNamed) {
  EXPECT_THAT(pictures.draw({{{"gone.png"}}}, room).error().message, ::testing::HasSubstr("gone.png"));
  EXPECT_EQ(pictures.draw({{{"mini.faden"}}}, room).error().message,
            "cannot show 'mini.faden': it is no PNG, JPEG or BMP file");
}

TEST_F(Scenes, ASideMayHave8192Pixels) {
  const testing::ScratchFolder folder;
  Pictures from_disk{renderer.get(), [](const std::string& path) { return read_file(path, 1U << 20U); }};
  for (const Point size : {Point{8192, 2}, {8193, 2}, {2, 8192}, {2, 8193}}) {
    const Owned<SDL_Surface> strip(
        SDL_CreateRGBSurfaceWithFormat(0, size.x, size.y, 24, SDL_PIXELFORMAT_RGB24));
    const std::string stem = folder.path(std::to_string(size.x) + "x" + std::to_string(size.y));
    IMG_SavePNG(strip.get(), (stem + ".png").c_str());
    IMG_SaveJPG(strip.get(), (stem + ".jpg").c_str(), 50);
    SDL_SaveBMP(strip.get(), (stem + ".bmp").c_str());
    for (const char* ending : {".png", ".jpg", ".bmp"}) {
      const auto drawn = from_disk.draw({{{stem + ending}}}, room);
      const std::string refusal = "cannot show '" + stem + ending + "': a side is longer than 8192 pixels";
      EXPECT_EQ(drawn ? "" : drawn.error().message, std::max(size.x, size.y) > 8192 ? refusal : "");
    }
  }
}

}  // namespace
}  // namespace faden::front
