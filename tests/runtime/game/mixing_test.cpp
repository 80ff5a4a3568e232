#include "runtime/voice_mixer.hpp"
#include "support/support.hpp"

namespace rastile::test {
namespace {

using Levels = std::vector<std::int16_t>;

struct MixingDesk {
    /// Plays the same samples on both sides.
    std::shared_ptr<detail::Voice> play(const Levels& mono, bool loops = false) {
        Levels stereo;
        for (const std::int16_t level : mono) stereo.insert(stereo.end(), 2, level);
        auto voice = std::make_shared<detail::Voice>();
        voice->loops = loops;
        mixer.play(std::make_shared<const Levels>(stereo), voice);
        return voice;
    }
    Levels both_sides(std::size_t pairs, std::int16_t music = 0) {
        Levels stream(2 * pairs, music);
        mixer.mix(stream);
        return stream;
    }
    Levels left_side(std::size_t pairs, std::int16_t music = 0) {
        const Levels stream = both_sides(pairs, music);
        Levels left;
        for (std::size_t index = 0; index < stream.size(); index += 2)
            left.push_back(stream[index]);
        return left;
    }

    VoiceMixer mixer;
};

}  // namespace

TEST_CASE_METHOD(MixingDesk, "effects add to the music, and clip") {
    play({100, 200, 30000, -30000});
    play({1, 2, 30000, -30000, 5});
    CHECK(left_side(6, 10) == Levels{111, 212, 32767, -32768, 15, 10});
}

TEST_CASE_METHOD(MixingDesk, "a voice follows its volume and its pan, until it is stopped") {
    const auto voice = play({1000}, true);
    voice->volume = 0.5;
    CHECK(both_sides(1) == Levels{500, 500});
    voice->pan = -1;
    CHECK(both_sides(1) == Levels{500, 0});
    voice->pan = 0.5;
    CHECK(both_sides(1) == Levels{250, 500});
    mixer.set_effects_volume(0.5);
    CHECK(both_sides(1) == Levels{125, 250});
    voice->stopped = true;
    CHECK(both_sides(1) == Levels{0, 0});
}

TEST_CASE_METHOD(MixingDesk, "pitch resamples a voice") {
    play({0, 100, 200, 300, 400, 500})->pitch = 2;
    CHECK(left_side(4) == Levels{0, 200, 400, 0});
    play({100, 200, 400})->pitch = 0.5;
    CHECK(left_side(7) == Levels{100, 150, 200, 300, 400, 400, 0});
}

TEST_CASE_METHOD(MixingDesk, "a loop has no gap, and plays to its end once it is let go") {
    const auto voice = play({1, 2, 3}, true);
    CHECK(left_side(7) == Levels{1, 2, 3, 1, 2, 3, 1});
    voice->loops = false;
    CHECK(left_side(4) == Levels{2, 3, 0, 0});
    voice->loops = true;
    CHECK(left_side(1) == Levels{0});
}

TEST_CASE_METHOD(MixingDesk, "the 33rd voice cuts off the oldest that does not loop") {
    play({1000}, true);
    play({100, 100, 100});
    for (int count = 2; count < 32; ++count) play({1}, true);
    CHECK(left_side(1) == Levels{1130});
    play({1}, true);
    CHECK(left_side(1) == Levels{1031});
    play({1}, true);
    CHECK(left_side(1) == Levels{32});
}

TEST_CASE_METHOD(MixingDesk, "music fades in a straight line, and effects do not") {
    play({1}, true);
    mixer.fade_music(0, 4);
    CHECK(left_side(3, 1000) == Levels{751, 501, 251});
    CHECK_FALSE(mixer.has_faded_out());
    CHECK(left_side(2, 1000) == Levels{1, 1});
    CHECK(mixer.has_faded_out());
    mixer.fade_music(1, 2);
    CHECK(left_side(3, 1000) == Levels{501, 1001, 1001});
}

}  // namespace rastile::test
