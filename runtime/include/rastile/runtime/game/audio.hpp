#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>

namespace rastile {

namespace detail {
class Speaker;
struct SoundData;
struct Voice;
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

/// How a sound effect is played. Values out of range are clamped.
struct SoundOptions {
    double volume = 1;  ///< From 0 to 1.
    double pan = 0;     ///< From -1, the left speaker alone, to 1. At 0 both are at full volume.
    double pitch = 1;   ///< The speed, from 1/16 to 16: 2 is an octave up, and half as long.
    bool loop = false;
};

/// Controls a sound effect while it plays. Once that has ended, the calls do nothing; and dropping
/// the handle does not stop it. It cannot tell whether the sound is over, as a replay would differ.
class SoundHandle {
public:
    void stop() const noexcept;
    void set_volume(double volume) const noexcept;
    void set_pan(double pan) const noexcept;
    void set_pitch(double pitch) const noexcept;
    /// With false, a loop plays on to its end.
    void set_loop(bool loop) const noexcept;

private:
    friend class Audio;

    std::shared_ptr<detail::Voice> voice_;
};

/// Plays sound effects and music. Volumes are from 0 to 1. With no window or no audio device it is
/// silent, and the game runs exactly the same.
class Audio {
public:
    /// Plays a sound effect: `play(engine, {.loop = true})`. Up to 32 play at once. One more cuts
    /// off the oldest that does not loop or, if all do, the oldest.
    SoundHandle play(const Sound& effect, const SoundOptions& options);
    /// The same, for an effect that needs no handle.
    void play(const Sound& effect, double volume = 1);

    /// Replaces the music, and fades it in. If the same music is already looping, it keeps playing.
    void play_music(const Sound& music, bool loop = true, int fade_ticks = 0);
    /// Fades the music out, and stops it.
    void stop_music(int fade_ticks = 0);
    /// Holds the music where it is, until `resume_music` or `play_music`.
    void pause_music();
    void resume_music();

    [[nodiscard]] double effects_volume() const noexcept { return effects_volume_; }
    [[nodiscard]] double music_volume() const noexcept { return music_volume_; }
    /// Applies to loops, and to the effects that start from now on.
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
