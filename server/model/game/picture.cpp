#include "server/model/game/picture.hpp"

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <vector>

#include <fmt/format.h>
#include <png.h>

namespace othello::game {
namespace {

using Rgb = std::array<std::uint8_t, 3>;

constexpr Rgb cloth_paint{0x1f, 0x7a, 0x4d};
constexpr Rgb line_paint{0x12, 0x4a, 0x2e};
constexpr Rgb dot_paint{0xe0, 0x4a, 0x3a};
constexpr ByColor<Rgb> disc_paint{{0x16, 0x18, 0x1a}, {0xf5, 0xf3, 0xec}};

constexpr int cell_side = picture_side / 8;
constexpr int disc_radius = 27;
constexpr int dot_radius = 6;

struct Circle {
  int x = 0;
  int y = 0;
  int radius = 0;
  Rgb paint;
};

std::vector<Circle> circles_of(const Game& game) {
  std::vector<Circle> circles;
  const auto add = [&](Square square, int radius, Rgb paint) {
    circles.push_back({(square.index() % 8 * cell_side) + (cell_side / 2),
                       (square.index() / 8 * cell_side) + (cell_side / 2), radius, paint});
  };
  for (const Color color : both_colors) {
    for (const Square square : Squares{game.board().discs[color]})
      add(square, disc_radius, disc_paint[color]);
  }
  if (game.ply() > 0) add(game.moves().back(), dot_radius, dot_paint);
  return circles;
}

std::string css_of(Rgb paint) {
  return fmt::format("#{:02x}{:02x}{:02x}", paint[0], paint[1], paint[2]);
}

/// A pixel on the rim is mixed with what is under it, by how far inside it lies.
void fill(const Circle& circle, std::vector<Rgb>& pixels) {
  for (int down = -circle.radius - 1; down <= circle.radius; ++down) {
    for (int across = -circle.radius - 1; across <= circle.radius; ++across) {
      const double distance = std::sqrt(((across + 0.5) * (across + 0.5)) + ((down + 0.5) * (down + 0.5)));
      const double cover = std::clamp(circle.radius + 0.5 - distance, 0.0, 1.0);
      Rgb& pixel = pixels[((circle.y + down) * picture_side) + circle.x + across];
      std::ranges::transform(pixel, circle.paint, pixel.begin(), [cover](double under, double over) {
        return static_cast<std::uint8_t>(std::lerp(under, over, cover));
      });
    }
  }
}

}  // namespace

std::string svg_of(const Game& game) {
  std::string grid;
  for (int at = 0; at <= picture_side; at += cell_side)
    grid += fmt::format("M{0} 0V{1}M0 {0}H{1}", at, picture_side);
  const ByColor<int> discs = game.board().count();
  std::string svg = fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{0}" viewBox="0 0 {0} {0}" role="img">)"
      R"(<title>⚫ {1} – {2} ⚪</title><rect width="{0}" height="{0}" fill="{3}"/>)"
      R"(<path d="{4}" stroke="{5}" stroke-width="2"/>)",
      picture_side, discs.black, discs.white, css_of(cloth_paint), grid, css_of(line_paint));
  for (const auto& [x, y, radius, paint] : circles_of(game))
    svg += fmt::format(R"(<circle cx="{}" cy="{}" r="{}" fill="{}"/>)", x, y, radius, css_of(paint));
  return svg + "</svg>\n";
}

std::string png_of(const Game& game) {
  const auto is_on_line = [](int at) { return (at + 1) % cell_side < 2; };
  std::vector<Rgb> pixels;
  pixels.reserve(std::size_t{picture_side} * picture_side);
  for (int at = 0; at < picture_side * picture_side; ++at)
    pixels.push_back(is_on_line(at % picture_side) || is_on_line(at / picture_side) ? line_paint
                                                                                    : cloth_paint);
  for (const Circle& circle : circles_of(game)) fill(circle, pixels);

  png_image image{.version = PNG_IMAGE_VERSION,
                  .width = picture_side,
                  .height = picture_side,
                  .format = PNG_FORMAT_RGB,
                  .flags = PNG_IMAGE_FLAG_FAST};
  std::string bytes(PNG_IMAGE_PNG_SIZE_MAX(image), '\0');
  png_alloc_size_t size = bytes.size();
  if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0)
    throw std::runtime_error("a picture could not be encoded");
  return bytes.substr(0, size);
}

}  // namespace othello::game
