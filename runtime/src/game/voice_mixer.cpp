#include "runtime/voice_mixer.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace rastile {

void VoiceMixer::play(Samples samples, std::shared_ptr<const detail::Voice> voice) {
    if (samples->size() < 2) return;
    const std::scoped_lock lock(mutex_);
    // Here, so that the audio thread never frees anything.
    std::erase_if(playing_, [](const Playing& one) { return one.ended || one.voice->stopped; });
    if (playing_.size() == most_voices) {
        const auto once =
            std::ranges::find_if(playing_, [](const Playing& one) { return !one.voice->loops; });
        playing_.erase(once != playing_.end() ? once : playing_.begin());
    }
    playing_.push_back({std::move(samples), std::move(voice), effects_volume_});
}

void VoiceMixer::fade_music(double level, std::int64_t pairs) {
    const std::scoped_lock lock(mutex_);
    music_goal_ = level;
    fade_left_ = pairs;
    if (pairs == 0) music_level_ = level;
}

bool VoiceMixer::has_faded_out() const {
    const std::scoped_lock lock(mutex_);
    return fade_left_ == 0 && music_goal_ == 0;
}

void VoiceMixer::add(Playing& playing, std::span<double> sums) {
    const std::vector<std::int16_t>& samples = *playing.samples;
    const std::size_t pairs = samples.size() / 2;
    const auto length = static_cast<double>(pairs);
    const bool loops = playing.voice->loops;
    const double pitch = playing.voice->pitch;
    const double pan = playing.voice->pan;
    const double volume = playing.voice->volume * playing.effects_volume;
    const double gains[] = {volume * std::min(1 - pan, 1.0), volume * std::min(1 + pan, 1.0)};
    for (std::size_t out = 0; out + 1 < sums.size(); out += 2) {
        if (playing.position >= length) {
            playing.ended = !loops;
            if (playing.ended) return;
            playing.position = std::fmod(playing.position, length);
        }
        const auto pair = static_cast<std::size_t>(playing.position);
        const std::size_t next = pair + 1 < pairs ? pair + 1 : loops ? 0 : pair;
        const double between = playing.position - static_cast<double>(pair);
        for (std::size_t side = 0; side < 2; ++side) {
            const double here = samples[2 * pair + side];
            sums[out + side] += gains[side] * (here + between * (samples[2 * next + side] - here));
        }
        playing.position += pitch;
    }
}

void VoiceMixer::mix(std::span<std::int16_t> stream) {
    const std::scoped_lock lock(mutex_);
    sums_.resize(stream.size());
    for (std::size_t index = 0; index < stream.size(); ++index) {
        if (index % 2 == 0 && fade_left_ > 0)
            music_level_ += (music_goal_ - music_level_) / static_cast<double>(fade_left_--);
        sums_[index] = stream[index] * music_level_;
    }
    for (Playing& one : playing_) {
        if (one.voice->loops) one.effects_volume = effects_volume_;
        if (!one.ended && !one.voice->stopped) add(one, sums_);
    }
    std::ranges::transform(sums_, stream.begin(), [](double sum) {
        return static_cast<std::int16_t>(std::lround(std::clamp(sum, -32768.0, 32767.0)));
    });
}

}  // namespace rastile
