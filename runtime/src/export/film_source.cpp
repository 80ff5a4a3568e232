#include <rastile/raster/painter.hpp>
#include <rastile/runtime/collision_overlay.hpp>
#include <rastile/runtime/film.hpp>

#include <fmt/core.h>

#include "export/framing.hpp"
#include "export/map_origins.hpp"
#include "export/sources.hpp"
#include "scene_file/film_reader.hpp"

namespace rastile {
namespace {

class FilmSource final : public PictureSource {
public:
    FilmSource(const Framing& framed, Film film, std::string file, const PictureOptions& options)
        : PictureSource(framed),
          film_(std::move(film)),
          file_(std::move(file)),
          cached_(options.render.cache),
          renderer_(options.render) {
        if (options.background) film_.scene().set_background(*options.background);
        if (options.collision && film_.collision() != nullptr) overlay_.emplace(*film_.collision());
    }

    [[nodiscard]] int frames() const noexcept override { return film_.frames(); }

    [[nodiscard]] std::span<const std::filesystem::path> dependencies() const noexcept override {
        return film_.dependencies();
    }

    void seek(int frame, const MapPicture::FrameListener& played) override {
        if (frame < film_.frame() || frame >= film_.frames()) {
            throw Error("no-such-frame",
                        fmt::format("there is no frame {}: the scene has frames {} to {}", frame,
                                    film_.frame(), film_.frames() - 1),
                        "choose one of those, or raise the scene's \"frames\"", {file_},
                        Failure::cannot_run);
        }
        do {
            // Without a cache, a frame owes nothing to those before it.
            if (cached_ || played) show(played);
        } while (film_.frame() < frame && film_.advance());
    }

    void draw(Point corner, ImageView target) override {
        Painter(target).copy(rows(corner.y, target.size.height), {-corner.x, 0});
    }

    [[nodiscard]] ConstImageView rows(int top, int wanted) override {
        show({});
        return renderer_.frame()
            .cropped(framing.area)
            .cropped({0, top, framing.area.width, wanted});
    }

    [[nodiscard]] Scene& scene() noexcept override { return film_.scene(); }

    void pick(Rect region, const std::function<void(const Picked&)>& visit) override {
        const Point corner = framing.area.origin();
        rastile::pick(film_.scene(), film_.size(), region.moved(corner), [&](Picked picked) {
            picked.area = picked.area.moved(-corner);
            visit(picked);
        });
    }

    [[nodiscard]] MapOrigin origin_of(const Picked& picked) override {
        if (origins_.empty()) {
            for (const FilmMap& one : film_.maps()) {
                origins_.add(one.map, one.placed, film_.maps().size() > 1);
            }
        }
        return origins_.find(picked);
    }

private:
    void show(const MapPicture::FrameListener& played) {
        if (shown_ == film_.frame()) return;
        if (overlay_) overlay_->show_views(film_.size());
        const FrameStats stats = renderer_.draw(film_.scene(), film_.size());
        shown_ = film_.frame();
        if (played) played(stats);
    }

    Film film_;
    std::optional<CollisionOverlay> overlay_;
    std::string file_;
    bool cached_;
    Renderer renderer_;

    int shown_ = -1;  ///< The frame that the renderer holds.
    MapOrigins origins_;
};

}  // namespace

std::unique_ptr<PictureSource> film_source(const ParsedFile& parsed,
                                           const PictureOptions& options) {
    const std::filesystem::path file = parsed.source().file();
    Film film = read_film(parsed, options.load);
    const Size cell = film.maps().empty() ? Size{} : film.maps().front().map.projection.cell;
    const Framing framing = frame_picture(Rect::at({}, film.size()), cell, options, file.string());
    return std::make_unique<FilmSource>(framing, std::move(film), file.string(), options);
}

}  // namespace rastile
