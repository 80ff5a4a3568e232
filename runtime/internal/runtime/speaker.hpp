#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/game/audio.hpp>

#include <string>

namespace rastile {

/// What a `Sound` holds.
struct detail::SoundData {
    std::string name;   ///< For reports.
    std::string bytes;  ///< As in a file.
};
using detail::SoundData;

/// What `Audio` plays through.
class detail::Speaker {
public:
    using Recording = std::shared_ptr<const SoundData>;

    virtual ~Speaker() = default;

    /// It must outlive `audio`.
    void connect(Audio& audio) noexcept { audio.speaker_ = this; }

    virtual void play(const Recording& effect, double volume) = 0;
    /// A null one stops the music.
    virtual void play_music(const Recording& music, bool loop) = 0;
    virtual void set_music_volume(double volume) = 0;
    /// What went wrong since the last call. Each problem comes once.
    [[nodiscard]] virtual Diagnostics take_problems() = 0;
};
using detail::Speaker;

}  // namespace rastile
