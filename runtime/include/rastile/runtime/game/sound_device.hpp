#pragma once
#include <rastile/core/diagnostic.hpp>
#include <rastile/runtime/game/audio.hpp>

#include <memory>

namespace rastile {

/// Makes an `Audio` heard, in a program that has its own loop in place of `run_game`. It needs the
/// library `rastile::rastile`, and uses SDL2_mixer's device. Have one at a time, and make it before
/// anything plays. `audio` must outlive it.
class SoundDevice {
public:
    explicit SoundDevice(Audio& audio);
    SoundDevice(const SoundDevice&) = delete;
    SoundDevice& operator=(const SoundDevice&) = delete;
    ~SoundDevice();

    /// What went wrong since the last call: `no-audio` or `bad-sound`.
    [[nodiscard]] Diagnostics take_problems();

private:
    Audio& audio_;
    std::unique_ptr<detail::Speaker> speaker_;
};

}  // namespace rastile
