#include "sdl/mixer.hpp"

#include <rastile/core/geometry.hpp>
#include <rastile/runtime/game/timers.hpp>

#include <utility>

namespace rastile::sdl {
namespace {

SDL_RWops* stream_of(const Speaker::Recording& sound) {
    const std::string& bytes = sound->bytes;
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

int mixer_volume(double volume) {
    return snap(volume * MIX_MAX_VOLUME + 0.5);
}

void SDLCALL mix_voices(void* voices, Uint8* stream, int bytes) {
    static_cast<VoiceMixer*>(voices)->mix(
        {reinterpret_cast<std::int16_t*>(stream), bytes / sizeof(std::int16_t)});
}

}  // namespace

Mixer::~Mixer() {
    music_.reset();
    if (!opened_) return;
    Mix_SetPostMix(nullptr, nullptr);
    Mix_CloseAudio();
    Mix_Quit();
}

bool Mixer::open() {
    if (system_) return opened_;
    constexpr int samples_per_buffer = 1024;
    opened_ = system_.emplace(SDL_INIT_AUDIO).started() &&
              Mix_OpenAudioDevice(samples_per_second_, AUDIO_S16SYS, 2, samples_per_buffer, nullptr,
                                  SDL_AUDIO_ALLOW_FREQUENCY_CHANGE) == 0;
    if (opened_) {
        Mix_QuerySpec(&samples_per_second_, nullptr, nullptr);
        Mix_SetPostMix(mix_voices, &voices_);
        set_music_volume(music_volume_);
    } else {
        problems_.push_back({Severity::warning,
                             "no-audio",
                             {},
                             std::string("cannot open an audio device: ") + SDL_GetError(),
                             "the game goes on without sound"});
    }
    return opened_;
}

void Mixer::note_undecodable(const Recording& sound) {
    problems_.push_back({Severity::error,
                         "bad-sound",
                         {sound->name},
                         std::string("cannot decode the sound: ") + SDL_GetError(),
                         "export it as WAV or Ogg Vorbis"});
}

VoiceMixer::Samples Mixer::decoded(const Recording& effect) {
    if (const auto found = decoded_.find(effect); found != decoded_.end()) return found->second;
    std::erase_if(decoded_, [](const auto& pair) { return pair.first.expired(); });
    VoiceMixer::Samples& samples = decoded_[effect];
    if (const Handle<Mix_Chunk, Mix_FreeChunk> chunk{Mix_LoadWAV_RW(stream_of(effect), 1)}) {
        const auto* const first = reinterpret_cast<const std::int16_t*>(chunk->abuf);
        samples = std::make_shared<const std::vector<std::int16_t>>(first, first + chunk->alen / 2);
    } else {
        note_undecodable(effect);
    }
    return samples;
}

void Mixer::play(const Recording& effect, std::shared_ptr<const detail::Voice> voice) {
    if (!open()) return;
    if (auto samples = decoded(effect)) voices_.play(std::move(samples), std::move(voice));
}

void Mixer::play_music(const Recording& music, bool loop, int fade_ticks) {
    const auto fade_to = [&](double level) {
        voices_.fade_music(level,
                           std::int64_t{fade_ticks} * samples_per_second_ / ticks_per_second);
    };
    if (!music && fade_ticks > 0) return fade_to(0);
    music_.reset();
    music_bytes_ = music;
    if (!music || !open()) return;
    music_.reset(Mix_LoadMUS_RW(stream_of(music), 1));
    voices_.fade_music(0, 0);
    fade_to(1);
    if (!music_ || Mix_PlayMusic(music_.get(), loop ? -1 : 1) != 0) note_undecodable(music);
}

void Mixer::pause_music(bool paused) {
    if (opened_) paused ? Mix_PauseMusic() : Mix_ResumeMusic();
}

void Mixer::set_music_volume(double volume) {
    music_volume_ = volume;
    if (opened_) Mix_VolumeMusic(mixer_volume(volume));
}

Diagnostics Mixer::take_problems() {
    // This is called in each tick, so it is also where music that has faded out stops being
    // decoded.
    if (voices_.has_faded_out()) music_.reset();
    return std::exchange(problems_, {});
}

}  // namespace rastile::sdl
