#pragma once
#include <rastile/runtime/game/assets.hpp>
#include <rastile/runtime/game/audio.hpp>
#include <rastile/runtime/game/game_options.hpp>
#include <rastile/runtime/game/random.hpp>
#include <rastile/runtime/game/saves.hpp>
#include <rastile/runtime/game/stage.hpp>

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <utility>

namespace rastile {

/// A game: a stack of stages, with the input, audio, assets and saves that they share. It has no
/// window or real-time clock: `run_game` adds those, and a test or a bot just calls `step`.
///
/// It is deterministic: the same input and seed give the same frames on every machine, as long as
/// stages take time from ticks, random numbers from `random`, and stored data from `saves`.
class Game {
public:
    /// Throws `bad-argument`, `unsupported-simd` or `unwritable-file`; and `missing-file`,
    /// `bad-replay`, `wrong-game` or `newer-version` for a replay.
    explicit Game(const GameOptions& options, const RunOptions& run = {});
    Game(const Game&) = delete;
    Game& operator=(const Game&) = delete;
    ~Game();

    // These three construct `Next(game, arguments...)` at once. The stack itself changes between
    // ticks, in the order of the calls, so the calling stage lives to the end of its `update`.

    /// Puts a stage on top of the others.
    template <class Next, class... Arguments>
    void push(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(0, fade, std::forward<Arguments>(arguments)...);
    }
    /// Replaces the top stage.
    template <class Next, class... Arguments>
    void replace(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(1, fade, std::forward<Arguments>(arguments)...);
    }
    /// Replaces all the stages.
    template <class Next, class... Arguments>
    void restart(Fade fade = {}, Arguments&&... arguments) {
        open<Next>(SIZE_MAX, fade, std::forward<Arguments>(arguments)...);
    }
    /// Removes the top stage. The game ends with its last one.
    void pop(Fade fade = {}) { change(1, fade, nullptr); }
    /// Ends the game once this tick's frame is drawn.
    void quit() noexcept;

    /// The top stage; null if there is none, or if it is not a `Kind`. A pushed stage becomes the
    /// top one in the next step, or once its fade-out has ended.
    template <class Kind = Stage>
    [[nodiscard]] Kind* top() const noexcept {
        return dynamic_cast<Kind*>(top_stage());
    }

    /// The size of a frame, in pixels.
    [[nodiscard]] Size size() const noexcept;
    /// Changes the size from the next frame on. Throws `bad-argument` unless each side is from 1 to
    /// 16384.
    void resize(Size size);
    /// The number of frames drawn so far.
    [[nodiscard]] std::int64_t ticks() const noexcept;

    /// Runs one tick and draws its frame. Returns false instead once the game has ended, its replay
    /// is over, or `RunOptions::frames` is reached. Throws `replay-diverged`, whatever a stage
    /// throws, and `nested-step` if a stage calls it.
    bool step();
    /// Writes the files that the `RunOptions` ask for. Call it once, at the end. Throws
    /// `unwritable-file`.
    void finish();

    // The last step's pixels, counters and dirty rectangles. They are valid until the next step.
    [[nodiscard]] ConstImageView frame() const noexcept;
    [[nodiscard]] const FrameStats& stats() const noexcept;
    [[nodiscard]] std::span<const Rect> repainted() const noexcept;
    [[nodiscard]] FrameChanges changes() const noexcept;

    /// Hot reload: loads the assets that changed on disk, and updates every stage. Returns the
    /// errors of the files that do not load. A window calls this a few times a second.
    Diagnostics reload();

    Input input;
    Audio audio;
    Assets assets;
    Saves saves;
    RandomSource random;
    WindowSettings window;

private:
    struct State;

    template <class Next, class... Arguments>
    void open(std::size_t removed, Fade fade, Arguments&&... arguments) {
        change(removed, fade, [&] {
            return std::make_unique<Next>(*this, std::forward<Arguments>(arguments)...);
        });
    }
    void change(std::size_t removed, Fade fade,
                const std::function<std::unique_ptr<Stage>()>& make);
    bool run_tick();
    [[nodiscard]] Stage* top_stage() const noexcept;

    std::unique_ptr<State> state_;
};

}  // namespace rastile
