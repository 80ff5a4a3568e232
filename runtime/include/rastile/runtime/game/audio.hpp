#pragma once
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>

namespace rastile {

class Speaker;

/// An effect or a piece of music: WAV, Ogg, MP3, FLAC or a tracker module. It is a cheap handle.
class Sound {
public:
    struct Data {
        std::string name;   ///< For reports.
        std::string bytes;  ///< As in a file. They are decoded when first played.
    };

    /// Silence.
    Sound() = default;
    /// Throws `missing-file` or `unreadable-file`.
    explicit Sound(const std::filesystem::path& file);
    /// One channel of samples that the game computed.
    Sound(std::span<const std::int16_t> samples, int samples_per_second);

    [[nodiscard]] const std::shared_ptr<const Data>& data() const noexcept { return data_; }

private:
    std::shared_ptr<const Data> data_;
};

/// Plays sounds. With no window or no audio device it is silent, and nothing that a game can
/// observe differs. Volumes are from 0 to 1.
class Audio {
public:
    explicit Audio(Speaker* speaker = nullptr) noexcept : speaker_(speaker) {}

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
    Speaker* speaker_;
    Sound looping_;
    double effects_volume_ = 1;
    double music_volume_ = 1;
};

}  // namespace rastile
