#include <rastile/raster/painter.hpp>
#include <rastile/runtime/collision_overlay.hpp>

#include <limits>
#include <set>

#include "collision/state.hpp"
#include "scene/scene_state.hpp"

namespace rastile {
namespace collision {
namespace {

constexpr int overlay_block_side = 128;
constexpr std::size_t most_overlay_blocks = 4096;

constexpr Color collider_green = Color::rgb(0x40FF60);
constexpr Color contact_yellow = Color::rgb(0xFFF030);

/// Where two kinds overlap, the later one shows.
enum class Ground : std::uint8_t { free, trigger, one_way, solid };

Color ground_color(Ground ground, std::uint8_t alpha) {
    constexpr std::array<std::uint32_t, 4> colors{0, 0x30A0FF, 0xFF9820, 0xFF3048};
    return Color::rgb(colors[static_cast<std::size_t>(ground)], alpha);
}

/// The overlay's picture of one square of the world.
class OverlayBlock {
public:
    OverlayBlock(State& state, Rect area) : state_(state), area_(area) {
        // Gathering actors would catch up with the scene, and looking must change nothing.
        const Box around = Box::of(inflated(area, 1));
        state.gather(around, {.mutual = false, .triggers = true, .actors = false}, pieces_);
        for (BodyIndex index = 0; index < state.bodies.size(); ++index) {
            const Body& body = state.bodies[index];
            if (body.removed || !body.box().overlaps(around)) continue;
            if (state.scene.contains(body.actor))
                pieces_.push_back({.box = body.box(), .body = index});
        }
    }

    /// Nothing if nothing collides here.
    [[nodiscard]] std::optional<Image> draw() {
        if (pieces_.empty()) return std::nullopt;
        Image image(area_.size());
        draw_cells(image);
        for (const Piece& piece : pieces_) {
            const Rect pixels = piece.box.pixels().moved(-area_.origin());
            if (piece.layer == nullptr) {
                outline(image, pixels, in_contact(piece.body) ? contact_yellow : collider_green);
            } else if (in_contact(piece)) {
                Painter(image).fill(pixels, Color{contact_yellow.r, contact_yellow.g, 0, 144});
            }
        }
        return image;
    }

private:
    void draw_cells(Image& image) const {
        const Rect around = inflated(area_, 1);
        std::vector<Ground> grounds(around.area());
        const auto at = [&](int x, int y) -> Ground& {
            return grounds[(y - around.y) * around.width + (x - around.x)];
        };
        for (const Piece& piece : pieces_) {
            if (piece.layer == nullptr) continue;
            const Ground ground = piece.response == Response::trigger ? Ground::trigger
                                  : piece.one_way                     ? Ground::one_way
                                                                      : Ground::solid;
            const Rect pixels = piece.box.pixels().intersected(around);
            for (int y = pixels.y; y < pixels.bottom(); ++y) {
                for (int x = pixels.x; x < pixels.right(); ++x)
                    at(x, y) = std::max(at(x, y), ground);
            }
        }
        for (int y = area_.y; y < area_.bottom(); ++y) {
            for (int x = area_.x; x < area_.right(); ++x) {
                const Ground ground = at(x, y);
                if (ground == Ground::free) continue;
                const Ground beside = std::min({at(x - 1, y), at(x + 1, y), at(x, y + 1)});
                const bool exposed =
                    at(x, y - 1) < ground || (ground != Ground::one_way && beside < ground);
                image.at(x - area_.x, y - area_.y) =
                    premultiply(ground_color(ground, exposed ? 255 : 56));
            }
        }
    }

    static void outline(Image& image, Rect box, Color color) {
        const Painter painter(image);
        painter.fill({box.x, box.y, box.width, 1}, color);
        painter.fill({box.x, box.bottom() - 1, box.width, 1}, color);
        painter.fill({box.x, box.y, 1, box.height}, color);
        painter.fill({box.right() - 1, box.y, 1, box.height}, color);
    }

    [[nodiscard]] bool in_contact(BodyIndex body) const {
        return std::ranges::any_of(state_.held_pairs, [&](const PairTouch& touch) {
            return touch.first == body || touch.second == body;
        });
    }

    [[nodiscard]] bool in_contact(const Piece& piece) const {
        return std::ranges::any_of(state_.held_tiles, [&](const TileTouch& touch) {
            return touch.live && touch.cell == piece.cell &&
                   touch.layer_serial == piece.layer->serial;
        });
    }

    State& state_;
    Rect area_;
    std::vector<Piece> pieces_;
};

/// The row and column of each block that touches one of `areas`.
std::set<std::pair<int, int>> overlay_blocks(std::span<const Rect> areas) {
    std::set<std::pair<int, int>> blocks;
    for (const Rect wanted : areas) {
        const Rect area = wanted.intersected(inflated({}, max_coordinate));
        if (area.empty()) continue;
        const auto first = [](int pixel) { return floor_div(pixel, overlay_block_side); };
        for (int row = first(area.y); row <= first(area.bottom() - 1); ++row) {
            for (int column = first(area.x); column <= first(area.right() - 1); ++column) {
                if (blocks.size() == most_overlay_blocks) return blocks;
                blocks.emplace(row, column);
            }
        }
    }
    return blocks;
}

void draw_overlay_view(State& state, const Camera& camera, ImageView frame) {
    constexpr int side = overlay_block_side;
    const Rect viewport = camera.viewport == Rect{} ? frame.bounds() : camera.viewport;
    const Rect pixels = viewport.intersected(frame.bounds());
    std::map<std::pair<int, int>, std::optional<Image>> blocks;
    Image layer(pixels.size());
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; ++x) {
            const Vec2 middle =
                to_vec2(pixels.origin() - viewport.origin()) + Vec2{x + 0.5, y + 0.5};
            const Point at = snap(camera.position) + snap(middle * (1 / camera.zoom));
            const Point corner{floor_div(at.x, side) * side, floor_div(at.y, side) * side};
            const auto [block, is_new] = blocks.try_emplace({corner.x, corner.y});
            if (is_new && blocks.size() <= most_overlay_blocks) {
                block->second = OverlayBlock(state, Rect::at(corner, {side, side})).draw();
            }
            const std::optional<Image>& image = block->second;
            if (image) layer.at(x, y) = image->at(at.x - corner.x, at.y - corner.y);
        }
    }
    if (!pixels.empty()) Painter(frame).draw(Sprite(std::move(layer)), pixels.origin());
}

}  // namespace
}  // namespace collision

CollisionOverlay::CollisionOverlay(CollisionWorld& world) : state_(collision::State::of(world)) {}

CollisionOverlay::~CollisionOverlay() {
    for (const ActorId block : blocks_) {
        if (state_.scene.contains(block)) SceneState::of(state_.scene).erase(block.slot);
    }
}

void CollisionOverlay::show(Rect area) {
    show_areas({&area, 1});
}

void CollisionOverlay::show_views(Size frame) {
    std::vector<Rect> areas;
    for (const CameraEntry& entry : SceneState::of(state_.scene).cameras) {
        const Camera& camera = entry.camera;
        const Size size = camera.viewport == Rect{} ? frame : camera.viewport.size();
        areas.push_back(Rect::at(snap(camera.position), {snap(size.width / camera.zoom) + 1,
                                                         snap(size.height / camera.zoom) + 1}));
    }
    if (areas.empty()) areas.push_back(Rect::at({}, frame));
    show_areas(areas);
}

void CollisionOverlay::draw_views(ImageView frame) {
    state_.refresh_layers();
    const std::vector<CameraEntry>& cameras = SceneState::of(state_.scene).cameras;
    if (cameras.empty()) collision::draw_overlay_view(state_, {}, frame);
    for (const CameraEntry& entry : cameras)
        collision::draw_overlay_view(state_, entry.camera, frame);
}

void CollisionOverlay::hide() {
    show_areas({});
}

void CollisionOverlay::show_areas(std::span<const Rect> areas) {
    constexpr int side = collision::overlay_block_side;
    Scene& scene = state_.scene;
    state_.refresh_layers();
    std::erase_if(blocks_, [&](ActorId block) { return !scene.contains(block); });
    std::size_t used = 0;
    for (const auto& [row, column] : collision::overlay_blocks(areas)) {
        const Rect area{column * side, row * side, side, side};
        std::optional<Image> image = collision::OverlayBlock(state_, area).draw();
        if (!image) continue;
        if (used == blocks_.size()) {
            blocks_.push_back(scene.add(
                Actor{.z = std::numeric_limits<float>::max(), .groups = ~0U, .name = "collision"}));
        }
        Actor& block = scene.edit(blocks_[used++]);
        block.position = to_vec2(area.origin());
        if (block.sprite.empty() || *block.sprite.image() != *image) {
            block.sprite = Sprite(std::move(*image));
        }
    }
    for (; blocks_.size() > used; blocks_.pop_back()) scene.remove(blocks_.back());
}

}  // namespace rastile
