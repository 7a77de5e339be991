#include "render/DrawList.h"

#include "render/TerrainLod.h"
#include "terrain/Sampling.h"

namespace tilth {

Colour DrapedImage::at(Point place) const {
    const Point share = (place - extent.min) / extent.size();
    return sampleBilinear(image, glm::dvec2(share.x * image.columns(), (1 - share.y) * image.rows()) - 0.5);
}

Box DrawList::bounds() const {
    Box box = ground ? ground->bounds() : Box{};
    for (const auto& set : objects)
        box.add(set->world().index().bounds());
    return box;
}

std::vector<const Object*> DrawList::select(const View& view, const std::function<bool(const Box&)>& passes,
                                            bool withAids) const {
    std::vector<const Object*> chosen;
    for (const auto& set : objects)
        if (withAids || set->role() == Objects::Role::Things)
            for (const std::uint32_t index : set->select(view, passes))
                chosen.push_back(&set->all()[index]);
    return chosen;
}

std::optional<DrawList::Hit> DrawList::pick(const View& view, const Ray& ray, double slackPixels) const {
    std::optional<Hit> first;
    for (const auto& set : objects)
        if (const auto hit =
                set->role() == Objects::Role::Land ? std::nullopt : set->pick(view, ray, slackPixels);
            hit && (!first || hit->distance < first->distance))
            first = Hit{set->all()[hit->object].owner, hit->distance};
    return first;
}

void DrawList::addBox(const Box& box, Colour colour, float pixels) {
    for (int corner = 0; corner < 8 && !box.empty(); ++corner)
        for (const int axis : {1, 2, 4})
            if ((corner & axis) == 0)
                lines.insert(lines.end(), {{box.corner(corner), colour, pixels},
                                           {box.corner(corner | axis), colour, pixels}});
}

std::vector<glm::dvec3> DrawList::outline(bool landOnly) const {
    std::vector<glm::dvec3> points;
    constexpr int steps = 48;
    const double lowest = landOnly && water ? water->level - water->clarity / 2 : -INFINITY;
    for (int y = 0; ground && y <= steps; ++y)
        for (int x = 0; x <= steps; ++x) {
            const Point place =
                ground->shape().extent().min + ground->shape().extent().size() * Point(x, y) / double(steps);
            if (const auto height = ground->heightAt(place); height && *height >= lowest)
                points.push_back(toWorld(place, *height));
            if (!water && ground->voids() == 0 && x % steps == 0 && y % steps == 0)
                points.push_back(toWorld(place, wallFoot(*ground)));
        }
    Box all = bounds();
    for (const Sprite& sprite : sprites)
        all.add(sprite.position);
    if (points.size() < steps && !all.empty())
        for (int index = 0; index < 8; ++index)
            points.emplace_back(all.corner(index));
    return points;
}

void DrawList::drawIndex() {
    for (const auto& set : objects)
        set->world().index().forEachPage([&](const Box& cell, const BoxTree& tree) {
            constexpr size_t mostLineEnds = 400'000;
            addBox(cell, Colour::fromHex(0xffffff, 200), 1.5f);
            if (lines.size() > mostLineEnds)
                return;
            tree.forEachNode([&](const Box& box) { addBox(box, Colour::fromHex(0x56b4e9), 1.2f); });
            for (const BoxTree::Item& item : tree.items())
                addBox(item.box, Colour::fromHex(0xe69f00), 1.2f);
        });
}

std::vector<std::string> DrawList::overlayNotes() const {
    std::vector<std::string> notes;
    if (ground && overlays.contours)
        notes.push_back(fmt::format("Contours every {:g} m, bold every {:g} m",
                                    contourInterval(ground->range()), 5 * contourInterval(ground->range())));
    if (ground && overlays.grid)
        notes.push_back(fmt::format("Grid every {:g} m", gridInterval(ground->shape().extent())));
    if (ground && overlays.wireframe)
        notes.emplace_back("Triangles as drawn at this distance");
    if (overlays.index)
        notes.emplace_back(!objects.empty() ? "Pages white, boxes blue, objects orange"
                                            : "The index is empty: no objects are shown");
    return notes;
}

} // namespace tilth
