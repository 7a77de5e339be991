#include "project/Photo.h"

#include "io/ImageReader.h"

namespace tilth {

const Kind& Photo::kind() {
    constexpr Range sizes{1e-3, 1e8};
    static const Kind table = makeKind<Photo>(
        "photo", "Photo", "An image laid on the ground, over the colour bands.",
        {parameter(
             "image", &Photo::image,
             {.label = "Image", .help = "A PNG or JPEG file in the scene's data folder.", .internal = true}),
         parameter("east", &Photo::east,
                   {.label = "East", .help = "Of the image's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter(
             "north", &Photo::north,
             {.label = "North", .help = "Of the image's centre.", .unit = "m", .slider = {-1000, 1000}}),
         parameter("width", &Photo::width,
                   {.label = "Width",
                    .help = "From west to east.",
                    .unit = "m",
                    .limits = sizes,
                    .slider = {10, 1e4},
                    .logarithmic = true}),
         parameter("depth", &Photo::depth,
                   {.label = "Depth",
                    .help = "From north to south.",
                    .unit = "m",
                    .limits = sizes,
                    .slider = {10, 1e4},
                    .logarithmic = true}),
         parameter(
             "opacity", &Photo::opacity,
             {.label = "Opacity", .help = "Below 1, the colour bands show through.", .limits = {0, 1}})});
    return table;
}

Result<std::shared_ptr<const DrapedImage>> Photo::draped(StageCache& cache, const Job& job) const {
    if (!image)
        return std::shared_ptr<const DrapedImage>();
    return cache.obtain<DrapedImage>(Settings(*this).digest(), [&]() -> Result<DrapedImage> {
        TILTH_TRY(const auto decoded,
                  cache.obtain<DrapedImage>(Hash().add(image->name).value(), [&]() -> Result<DrapedImage> {
                      TILTH_TRY(Image pixels, decodeImage(image->bytes, job).at("photo"));
                      return DrapedImage{std::move(pixels)};
                  }));
        const Point half(width / 2, depth / 2);
        return DrapedImage{decoded->image.map([&](Colour colour) {
                               colour.alpha = std::uint8_t(std::lround(colour.alpha * opacity));
                               return colour;
                           }),
                           {Point(east, north) - half, Point(east, north) + half}};
    });
}

} // namespace tilth
