#pragma once
#include <array>
#include <vector>

#include "render/drawable.hpp"

namespace rastile {

/// An emitter's particles. Each stage of a life has one prepared picture, so a particle is a blit.
class ParticlesDrawable final : public Drawable {
public:
    bool refresh(const Entry& entry, const FrameContext& context, FrameStats& stats) override;
    [[nodiscard]] bool outdated(const FrameContext& context) const override {
        return context.time_ms != time_ms_ || context.rewinds != rewinds_;
    }
    void paint(const Canvas& canvas, Point anchor, const View& view) const override;

private:
    /// What the stages' pictures were made from.
    struct Look {
        Sprite sprite;
        std::shared_ptr<const Animation> animation;
        std::vector<Color> colors;
        std::vector<double> scales;
    };

    [[nodiscard]] bool has_look_of(const Emitter& emitter) const;
    void prepare_stages(const Emitter& emitter, const Kernels& kernels, FrameStats& stats);
    /// Lists the living particles in `spare_`, and returns a box around them.
    Rect place_particles(const ParticleSystem& system, std::size_t& count);
    void note_changes(std::span<const Blit> blits, Rect bounds);

    std::optional<Look> look_;
    std::array<Sprite, Particle::stages> pictures_;
    /// By stage, from the particle's position. The block is null if there is nothing to draw.
    std::array<Blit, Particle::stages> stages_{};
    Rect largest_;  ///< Holds every stage.

    std::vector<Blit> blits_;
    std::vector<Blit> spare_;
    Swarm swarm_;
    std::vector<Rect> changed_;
    std::int64_t time_ms_ = 0;
    std::uint64_t rewinds_ = 0;
};

}  // namespace rastile
