#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace rastile {

namespace detail {
class Speaker;
struct SoundData;
}  // namespace detail

/// An effect or a piece of music: WAV, Ogg, MP3, FLAC or a tracker module. It is a cheap handle.
class Sound {
public:
    /// Silence.
    Sound() = default;
    /// Throws `missing-file` or `unreadable-file`. It is decoded when it is first played, and the
    /// window reports one that cannot be (`bad-sound`).
    explicit Sound(const std::filesystem::path& file);
    /// One channel of samples that the game computed. They are copied. Throws `bad-argument` unless
    /// the rate is from 1,000 to 384,000.
    Sound(std::span<const std::int16_t> samples, int samples_per_second);

private:
    friend class Audio;

    std::shared_ptr<const detail::SoundData> data_;
};

/// Plays sounds. With no window or no audio device it is silent, and nothing that a game can
/// observe differs. Volumes are from 0 to 1.
class Audio {
public:
    /// Up to 32 effects sound at once; a further one cuts off the oldest.
    void play(const Sound& effect, double volume = 1);
    /// Replaces the music. Asking for what is already looping lets it go on.
    void play_music(const Sound& music, bool loop = true);
    void stop_music();

    [[nodiscard]] double effects_volume() const noexcept { return effects_volume_; }
    [[nodiscard]] double music_volume() const noexcept { return music_volume_; }
    /// Applies to the effects that start from now on.
    void set_effects_volume(double volume) noexcept;
    void set_music_volume(double volume);

private:
    friend class detail::Speaker;

    detail::Speaker* speaker_ = nullptr;
    Sound looping_;
    double effects_volume_ = 1;
    double music_volume_ = 1;
};

}  // namespace rastile
