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

/// A sound effect or a piece of music: WAV, Ogg, MP3, FLAC or a tracker module. Copies are cheap.
class Sound {
public:
    /// Silence.
    Sound() = default;
    /// Loads a file. Throws `missing-file` or `unreadable-file`. It is decoded when first played;
    /// if that fails, the window reports `bad-sound`.
    explicit Sound(const std::filesystem::path& file);
    /// Copies mono samples that the game generated. Throws `bad-argument` unless the sample rate is
    /// from 1,000 to 384,000.
    Sound(std::span<const std::int16_t> samples, int samples_per_second);

private:
    friend class Assets;
    friend class Audio;

    std::shared_ptr<const detail::SoundData> data_;
};

/// Plays sound effects and music. Volumes are from 0 to 1. With no window or no audio device it is
/// silent, and the game runs exactly the same.
class Audio {
public:
    /// Plays a sound effect. Up to 32 play at once; one more cuts off the oldest.
    void play(const Sound& effect, double volume = 1);
    /// Replaces the music. If the same music is already looping, it keeps playing.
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
