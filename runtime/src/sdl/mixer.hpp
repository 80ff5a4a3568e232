#pragma once
#include <SDL_mixer.h>

#include <map>
#include <optional>

#include "runtime/voice_mixer.hpp"
#include "sdl/handles.hpp"

namespace rastile::sdl {

/// Decodes and plays through SDL2_mixer. The device opens with the first sound, so that a silent
/// program has no audio thread.
class Mixer final : public Speaker {
public:
    Mixer() = default;
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer() override;

    void play(const Recording& effect, std::shared_ptr<const detail::Voice> voice) override;
    void play_music(const Recording& music, bool loop, int fade_ticks) override;
    void pause_music(bool paused) override;
    void set_effects_volume(double volume) noexcept override { voices_.set_effects_volume(volume); }
    void set_music_volume(double volume) override;
    [[nodiscard]] Diagnostics take_problems() override;

private:
    /// Returns whether there is a device.
    bool open();
    [[nodiscard]] VoiceMixer::Samples decoded(const Recording& effect);
    void note_undecodable(const Recording& sound);

    std::optional<Subsystem> system_;
    bool opened_ = false;
    int samples_per_second_ = 44100;
    /// Null for a sound that cannot be decoded.
    std::map<std::weak_ptr<const SoundData>, VoiceMixer::Samples, std::owner_less<>> decoded_;
    VoiceMixer voices_;
    Recording music_bytes_;  ///< Music is decoded as it plays.
    Handle<Mix_Music, Mix_FreeMusic> music_;
    double music_volume_ = 1;
    Diagnostics problems_;
};

}  // namespace rastile::sdl
