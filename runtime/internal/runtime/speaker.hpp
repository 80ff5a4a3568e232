#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/game/audio.hpp>

#include <atomic>
#include <string>

namespace rastile {

/// What a `Sound` holds.
struct detail::SoundData {
    std::string name;   ///< For reports.
    std::string bytes;  ///< As in a file.
};
using detail::SoundData;

/// The settings of one playing effect. The game writes them, and the audio thread reads them.
struct detail::Voice {
    std::atomic<double> volume = 1;
    std::atomic<double> pan = 0;
    std::atomic<double> pitch = 1;
    std::atomic<bool> loops = false;
    std::atomic<bool> stopped = false;
};

/// What `Audio` plays through.
class detail::Speaker {
public:
    using Recording = std::shared_ptr<const SoundData>;

    virtual ~Speaker() = default;

    /// It must outlive `audio`.
    void connect(Audio& audio) {
        audio.speaker_ = this;
        set_effects_volume(audio.effects_volume());
        set_music_volume(audio.music_volume());
    }
    static void disconnect(Audio& audio) noexcept { audio.speaker_ = nullptr; }

    virtual void play(const Recording& effect, std::shared_ptr<const Voice> voice) = 0;
    /// Fades it in. A null one fades the music out.
    virtual void play_music(const Recording& music, bool loop, int fade_ticks) = 0;
    virtual void pause_music(bool paused) = 0;
    virtual void set_effects_volume(double volume) noexcept = 0;
    virtual void set_music_volume(double volume) = 0;
    /// What went wrong since the last call. Each problem comes once.
    [[nodiscard]] virtual Diagnostics take_problems() = 0;
};
using detail::Speaker;

}  // namespace rastile
