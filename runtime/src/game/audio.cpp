#include <rastile/runtime/game/audio.hpp>

#include <fmt/core.h>

#include <cmath>

#include "core/file.hpp"
#include "runtime/speaker.hpp"

namespace rastile {
namespace {

double valid_volume(double volume) {
    return volume > 0 ? std::min(volume, 1.0) : 0;
}

std::string wav_file(std::span<const std::int16_t> samples, int samples_per_second) {
    if (samples_per_second < 1000 || samples_per_second > 384'000) {
        throw Error("bad-argument",
                    fmt::format("a sound cannot have {} samples a second", samples_per_second),
                    "give from 1,000 to 384,000; 44,100 is usual");
    }
    std::string bytes;
    const auto put = [&](std::size_t value, int width) {
        for (int byte = 0; byte < width; ++byte) bytes += static_cast<char>(value >> 8 * byte);
    };
    bytes += "RIFF";
    put(36 + samples.size_bytes(), 4);
    bytes += "WAVEfmt ";
    put(16, 4);  // The length of the format chunk.
    put(1, 2);   // Plain samples.
    put(1, 2);   // One channel.
    put(samples_per_second, 4);
    put(samples_per_second * sizeof(std::int16_t), 4);
    put(sizeof(std::int16_t), 2);
    put(16, 2);
    bytes += "data";
    put(samples.size_bytes(), 4);
    for (const std::int16_t sample : samples) put(static_cast<std::uint16_t>(sample), 2);
    return bytes;
}

}  // namespace

Sound::Sound(const std::filesystem::path& file)
    : data_(std::make_shared<const SoundData>(SoundData{file.string(), read_file(file)})) {}

Sound::Sound(std::span<const std::int16_t> samples, int samples_per_second)
    : data_(std::make_shared<const SoundData>(
          SoundData{"samples", wav_file(samples, samples_per_second)})) {}

void SoundHandle::stop() const noexcept {
    if (voice_) voice_->stopped = true;
}

void SoundHandle::set_volume(double volume) const noexcept {
    if (voice_) voice_->volume = valid_volume(volume);
}

void SoundHandle::set_pan(double pan) const noexcept {
    if (voice_) voice_->pan = std::isnan(pan) ? 0 : std::clamp(pan, -1.0, 1.0);
}

void SoundHandle::set_pitch(double pitch) const noexcept {
    if (voice_) voice_->pitch = std::isnan(pitch) ? 1 : std::clamp(pitch, 1.0 / 16, 16.0);
}

void SoundHandle::set_loop(bool loop) const noexcept {
    if (voice_) voice_->loops = loop;
}

SoundHandle Audio::play(const Sound& effect, const SoundOptions& options) {
    SoundHandle handle;
    if (speaker_ == nullptr || !effect.data_) return handle;
    handle.voice_ = std::make_shared<detail::Voice>();
    handle.set_volume(options.volume);
    handle.set_pan(options.pan);
    handle.set_pitch(options.pitch);
    handle.set_loop(options.loop);
    speaker_->play(effect.data_, handle.voice_);
    return handle;
}

void Audio::play(const Sound& effect, double volume) {
    play(effect, SoundOptions{.volume = volume});
}

void Audio::play_music(const Sound& music, bool loop, int fade_ticks) {
    if (loop && music.data_ && music.data_ == looping_.data_) return resume_music();
    looping_ = loop ? music : Sound{};
    if (speaker_ != nullptr) speaker_->play_music(music.data_, loop, std::max(fade_ticks, 0));
}

void Audio::stop_music(int fade_ticks) {
    play_music({}, false, fade_ticks);
}

void Audio::pause_music() {
    if (speaker_ != nullptr) speaker_->pause_music(true);
}

void Audio::resume_music() {
    if (speaker_ != nullptr) speaker_->pause_music(false);
}

void Audio::set_effects_volume(double volume) noexcept {
    effects_volume_ = valid_volume(volume);
    if (speaker_ != nullptr) speaker_->set_effects_volume(effects_volume_);
}

void Audio::set_music_volume(double volume) {
    music_volume_ = valid_volume(volume);
    if (speaker_ != nullptr) speaker_->set_music_volume(music_volume_);
}

}  // namespace rastile
