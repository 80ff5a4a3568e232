#pragma once
#include <SDL_mixer.h>

#include <map>
#include <optional>

#include "runtime/speaker.hpp"
#include "sdl/handles.hpp"

namespace rastile::sdl {

/// Plays through SDL2_mixer. The device opens with the first sound, so that a silent program has
/// no audio thread.
class Mixer final : public Speaker {
public:
    Mixer() = default;
    Mixer(const Mixer&) = delete;
    Mixer& operator=(const Mixer&) = delete;
    ~Mixer() override;

    void play(const Recording& effect, double volume) override;
    void play_music(const Recording& music, bool loop) override;
    void set_music_volume(double volume) override;
    [[nodiscard]] Diagnostics take_problems() override;

private:
    using Chunk = Handle<Mix_Chunk, Mix_FreeChunk>;

    /// Returns whether there is a device.
    bool open();
    [[nodiscard]] Mix_Chunk* decoded(const Recording& effect);
    void note_undecodable(const Recording& sound);

    std::optional<Subsystem> system_;
    bool opened_ = false;
    /// Null for a sound that cannot be decoded.
    std::map<std::weak_ptr<const SoundData>, Chunk, std::owner_less<>> chunks_;
    Recording music_bytes_;  ///< Music is decoded as it plays.
    Handle<Mix_Music, Mix_FreeMusic> music_;
    double music_volume_ = 1;
    Diagnostics problems_;
};

}  // namespace rastile::sdl
