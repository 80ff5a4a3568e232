#pragma once
#include <mutex>
#include <vector>

#include "runtime/speaker.hpp"

namespace rastile {

/// Fades the music, and adds the effects to it. SDL2_mixer's channels cannot change pitch, or stop
/// looping. Samples are stereo pairs at the device's rate. Any thread may call it.
class VoiceMixer {
public:
    using Samples = std::shared_ptr<const std::vector<std::int16_t>>;

    static constexpr std::size_t most_voices = 32;

    void play(Samples samples, std::shared_ptr<const detail::Voice> voice);
    void set_effects_volume(double volume) noexcept { effects_volume_ = volume; }
    /// Moves the music's level, from 0 to 1, in a straight line over some pairs of samples.
    void fade_music(double level, std::int64_t pairs);
    [[nodiscard]] bool has_faded_out() const;

    /// `stream` comes with the music in it.
    void mix(std::span<std::int16_t> stream);

private:
    struct Playing {
        Samples samples;
        std::shared_ptr<const detail::Voice> voice;
        double effects_volume = 1;
        double position = 0;  ///< In pairs.
        bool ended = false;
    };

    static void add(Playing& playing, std::span<double> sums);

    mutable std::mutex mutex_;
    std::vector<Playing> playing_;  ///< From the oldest.
    std::atomic<double> effects_volume_ = 1;
    double music_level_ = 1;
    double music_goal_ = 1;
    std::int64_t fade_left_ = 0;
    std::vector<double> sums_;
};

}  // namespace rastile
