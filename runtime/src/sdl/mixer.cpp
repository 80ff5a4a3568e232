#include "sdl/mixer.hpp"

#include <rastile/core/geometry.hpp>

#include <utility>

namespace rastile::sdl {
namespace {

constexpr int effect_channels = 32;

SDL_RWops* stream_of(const Speaker::Recording& sound) {
    const std::string& bytes = sound->bytes;
    return SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
}

int mixer_volume(double volume) {
    return snap(volume * MIX_MAX_VOLUME + 0.5);
}

bool is_sounding(const Mix_Chunk* chunk) {
    for (int channel = 0; channel < effect_channels; ++channel) {
        if (Mix_Playing(channel) != 0 && Mix_GetChunk(channel) == chunk) return true;
    }
    return false;
}

}  // namespace

Mixer::~Mixer() {
    music_.reset();
    chunks_.clear();
    if (!opened_) return;
    Mix_CloseAudio();
    Mix_Quit();
}

bool Mixer::open() {
    if (system_) return opened_;
    constexpr int samples_per_second = 44100;
    constexpr int samples_per_buffer = 1024;
    opened_ = system_.emplace(SDL_INIT_AUDIO).started() &&
              Mix_OpenAudio(samples_per_second, AUDIO_S16SYS, 2, samples_per_buffer) == 0;
    if (opened_) {
        Mix_AllocateChannels(effect_channels);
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

Mix_Chunk* Mixer::decoded(const Recording& effect) {
    if (const auto found = chunks_.find(effect); found != chunks_.end()) {
        return found->second.get();
    }
    std::erase_if(chunks_, [](const auto& pair) {
        return pair.first.expired() && !is_sounding(pair.second.get());
    });
    Chunk& chunk = chunks_[effect];
    chunk.reset(Mix_LoadWAV_RW(stream_of(effect), 1));
    if (!chunk) note_undecodable(effect);
    return chunk.get();
}

void Mixer::play(const Recording& effect, double volume) {
    Mix_Chunk* chunk = open() ? decoded(effect) : nullptr;
    if (chunk == nullptr) return;
    int channel = Mix_GroupAvailable(-1);
    if (channel < 0) channel = std::max(Mix_GroupOldest(-1), 0);
    Mix_Volume(channel, mixer_volume(volume));
    Mix_PlayChannel(channel, chunk, 0);
}

void Mixer::play_music(const Recording& music, bool loop) {
    music_.reset();
    music_bytes_ = music;
    if (!music || !open()) return;
    music_.reset(Mix_LoadMUS_RW(stream_of(music), 1));
    if (!music_ || Mix_PlayMusic(music_.get(), loop ? -1 : 1) != 0) note_undecodable(music);
}

void Mixer::set_music_volume(double volume) {
    music_volume_ = volume;
    if (opened_) Mix_VolumeMusic(mixer_volume(volume));
}

Diagnostics Mixer::take_problems() {
    return std::exchange(problems_, {});
}

}  // namespace rastile::sdl
