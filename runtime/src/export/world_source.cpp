#include <rastile/runtime/collision_overlay.hpp>

#include <algorithm>

#include "core/spelling.hpp"
#include "export/content_areas.hpp"
#include "export/framing.hpp"
#include "export/map_origins.hpp"
#include "export/sources.hpp"
#include "tilemap/collision_names.hpp"

namespace rastile {
namespace {

/// A filter's name that nothing has is most likely a slip, which would otherwise pass unseen.
void warn_of_unknown_names(const NameFilter& filter, const std::vector<std::string>& known,
                           const std::string& noun, const World& world, Diagnostics& warnings) {
    const std::vector<std::string_view> choices(known.begin(), known.end());
    for (const auto* names : {&filter.show, &filter.hide}) {
        for (const std::string& name : *names) {
            const NameFilter only{{name}};
            const auto named = [&](const std::string& other) { return only.admits(other); };
            if (std::ranges::any_of(known, named)) continue;
            warnings.push_back({Severity::warning,
                                "unknown-name",
                                {world.file.string()},
                                "no " + noun + " is named " + in_quotes(name),
                                known.empty() ? "leave it out" : suggest(name, choices)});
        }
    }
}

void check_filter_names(const World& world, const MapContent& content, Diagnostics& warnings) {
    std::vector<std::string> layers;
    std::vector<std::string> objects;
    const bool filters_objects = !content.objects.show.empty() || !content.objects.hide.empty();
    for (const Map& map : world.maps) {
        for (const LayerGroup& group : map.groups)
            layers.insert(layers.end(), {group.name, group.name + '/'});
        for (const MapLayer& layer : map.layers) {
            layers.push_back(layer.name);
            if (!filters_objects) continue;
            for (const MapObject& object : layer.objects) objects.push_back(object.name);
        }
    }
    for (auto* names : {&layers, &objects}) {
        std::ranges::sort(*names);
        names->erase(std::unique(names->begin(), names->end()), names->end());
    }
    warn_of_unknown_names(content.layers, layers, "layer", world, warnings);
    warn_of_unknown_names(content.objects, objects, "object", world, warnings);
}

class WorldSource final : public PictureSource {
public:
    WorldSource(const Framing& framed, World world, const PictureOptions& options)
        : PictureSource(framed),
          world_(std::move(world)),
          content_{.content = options.content, .collision = options.collision},
          start_ms_(options.time_ms),
          frame_duration_ms_(options.frame_duration_ms),
          renderer_(options.render),
          camera_(scene_.add(Camera{})) {
        scene_.set_background(options.background.value_or(transparent));
        scene_.set_time_ms(start_ms_);
        std::ranges::stable_sort(world_.maps, {}, &Map::depth);
        MapPlacementOptions placement{.content = options.content, .parallax = false};
        for (const Map& map : world_.maps) {
            placement.position = map.position;
            placed_.push_back(place_map(scene_, map, placement));
            placement.z += static_cast<double>(map.layers.size());
        }
        if (options.collision) add_overlay(*options.collision);
        if (framed.is_sparse)
            squares = squares_touched(content_areas(world_, options), framed.area);
    }

    [[nodiscard]] int frames() const noexcept override { return 0; }

    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept override {
        return world_.dependencies;
    }

    void seek(int frame, const MapPicture::FrameListener& /*played*/) override {
        scene_.set_time_ms(start_ms_ + std::int64_t{frame} * frame_duration_ms_);
        held_ = {};
    }

    void draw(Point corner, ImageView target) override {
        const int step = strip_rows(target.size.width);
        for (int y = 0; y < target.size.height; y += step) {
            const ImageView strip = target.cropped({0, y, target.size.width, step});
            aim(corner + Point{0, y});
            if (overlay_) overlay_->show_views(strip.size);
            renderer_.invalidate();
            renderer_.draw(scene_, strip);
        }
    }

    [[nodiscard]] std::vector<Rect> content() const override {
        return content_areas(world_, content_);
    }

    [[nodiscard]] ConstImageView rows(int top, int wanted) override {
        const Size whole = framing.area.size();
        if (!held_.contains(Point{0, top})) {
            const int count = std::min({wanted, strip_rows(whole.width), whole.height - top});
            if (strip_.height() < count) strip_ = Image({whole.width, count});
            held_ = {};
            draw({0, top}, strip_.view().cropped({0, 0, whole.width, count}));
            held_ = {0, top, whole.width, count};
        }
        return strip_.view().cropped(
            {0, top - held_.y, whole.width, std::min(wanted, held_.bottom() - top)});
    }

    [[nodiscard]] std::span<const Map> maps() const noexcept override { return world_.maps; }
    [[nodiscard]] Scene& scene() noexcept override { return scene_; }

    void pick(Rect region, const std::function<void(const Picked&)>& visit) override {
        aim(region.origin());
        rastile::pick(scene_, region.size(), Rect::at({}, region.size()), [&](Picked picked) {
            picked.area = picked.area.moved(region.origin());
            visit(picked);
        });
    }

    [[nodiscard]] MapOrigin origin_of(const Picked& picked) override {
        if (origins_.empty()) {
            for (std::size_t n = 0; n < placed_.size(); ++n) {
                origins_.add(world_.maps[n], placed_[n], placed_.size() > 1);
            }
        }
        return origins_.find(picked);
    }

private:
    [[nodiscard]] static int strip_rows(int width) {
        constexpr int strip_pixels = 1 << 21;
        constexpr int most_rows = 1 << 12;
        return std::clamp(strip_pixels / width, 16, most_rows);
    }

    void add_overlay(const CollisionRules& rules) {
        check_names(rules, world_.maps);
        CollisionWorld& collision = collision_.emplace(scene_);
        for (std::size_t n = 0; n < placed_.size(); ++n) {
            collision.add(world_.maps[n], placed_[n], rules_known_to(world_.maps[n], rules));
        }
        overlay_.emplace(collision);
    }

    void aim(Point corner) {
        scene_.edit(camera_).position = to_vec2(framing.area.origin() + corner);
    }

    World world_;
    PictureOptions content_;  ///< Only what `content_areas` reads.
    std::int64_t start_ms_;
    int frame_duration_ms_;
    Renderer renderer_;
    Scene scene_;
    CameraId camera_;
    std::vector<PlacedMap> placed_;
    std::optional<CollisionWorld> collision_;
    std::optional<CollisionOverlay> overlay_;
    MapOrigins origins_;
    Image strip_;
    Rect held_;  ///< What the strip holds.
};

}  // namespace

std::unique_ptr<PictureSource> world_source(World world, const PictureOptions& options) {
    if (options.load.warnings != nullptr) {
        check_filter_names(world, options.content, *options.load.warnings);
    }
    spread_worlds(world);
    const Size cell = world.maps.empty() ? Size{} : world.maps.front().projection.cell;
    const Framing framing = frame_picture(picture_area(world), cell, options, world.file.string(),
                                          [&] { return content_areas(world, options); });
    return std::make_unique<WorldSource>(framing, std::move(world), options);
}

}  // namespace rastile
