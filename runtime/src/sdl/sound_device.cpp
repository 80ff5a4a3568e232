#include <rastile/runtime/game/sound_device.hpp>

#include "sdl/mixer.hpp"

namespace rastile {

SoundDevice::SoundDevice(Audio& audio) : audio_(audio), speaker_(std::make_unique<sdl::Mixer>()) {
    speaker_->connect(audio);
}

SoundDevice::~SoundDevice() {
    Speaker::disconnect(audio_);
}

Diagnostics SoundDevice::take_problems() {
    return speaker_->take_problems();
}

}  // namespace rastile
